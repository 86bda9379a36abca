import { z } from 'zod'
import type { Playbook } from '../../fixtures/playbook/page.ts'
import type { Task } from '../../fixtures/tasks/task.ts'
import { idSchema } from './stack-entry.ts'
import { expectSchema } from './expectation.ts'
import { checkSchema, resetSchema } from './request-entry.ts'
import { stepsSchema } from './step-entry.ts'
import { hook } from '../base/hook.ts'

export const promptSchema = z.string().trim().min(1, 'expected the goal, in words')

/**
 * One entry of a tasks file, or of the config file's `tasks`. Only the latter can hold functions. It needs `id`,
 * `prompt`, and `expect`, `check` or both.
 */
export const taskEntrySchema = z
  .strictObject({
    /** Its name in `--tasks` and in results. It cannot be that of a built-in task or set. */
    id: idSchema,
    /** The goal, in words. */
    prompt: promptSchema,
    /** Where the task starts. */
    url: z.string().trim().optional(),
    /** The right answer. */
    expect: expectSchema.optional(),
    /** How the task is done with no model, starting with `url` open. */
    steps: stepsSchema.optional(),
    /**
     * A request that puts your app back before each cell, off the clock. An address alone is sent a POST. It may be a
     * function. With `--jobs` above 1, it may run during another task's cell.
     */
    reset: resetSchema<() => void>().optional(),
    /**
     * A request after each cell, off the clock, that shows whether the task was done. It may be a function, which is
     * given `{ reply }` and returns `true`, or a text that says what was wrong. A function that throws, or outlasts
     * `AGENTIC_TASK_TIMEOUT`, makes the cell a harness error.
     */
    check: checkSchema<NonNullable<Task['check']>>().optional(),
    /** A function in place of `steps`. It is given `page`, and returns the answer. */
    playbook: hook<Playbook>().optional(),
  })
  .check(({ value, issues }) => {
    const { url, expect, check, steps, playbook } = value
    const refuse = (field: string, message: string): void =>
      void issues.push({ code: 'custom', input: value, path: [field], message })
    // A misspelt field would otherwise be told twice.
    if (issues.length > 0) return
    if (!expect && !check)
      refuse('expect', 'is missing, so nothing says what success is. Give the task an expect, a check or both')
    if (!url && (playbook ?? steps))
      refuse('url', `expected a url, at which the ${steps ? 'steps start' : 'playbook starts'}`)
    if (steps && playbook) refuse('steps', 'expected steps or a playbook, and not both')
    if (steps && expect && 'unavailable' in expect)
      refuse('steps', 'cannot decline a task. Leave them out, or expect what the page says')
    else if (steps && expect && !steps.some((step) => 'read' in step))
      refuse('steps', 'read nothing, so they give no answer to expect. Add a step such as "read: Status"')
  })

export type TaskEntry = z.infer<typeof taskEntrySchema>

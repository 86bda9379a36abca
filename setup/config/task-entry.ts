import { z } from 'zod'
import type { Playbook } from '../../fixtures/playbook/page.ts'
import type { Task } from '../../fixtures/tasks/task.ts'
import { idSchema } from './stack-entry.ts'
import { expectSchema } from './expectation.ts'
import { checkSchema, resetSchema } from './request-entry.ts'
import { stepsSchema } from './step-entry.ts'
import { hook } from '../base/hook.ts'

export const promptSchema = z.string().trim().min(1, 'expected the goal, in words')

/** One entry of a tasks file, or of the config file's `tasks`. Only the latter can hold code. */
export const taskEntrySchema = z
  .strictObject({
    id: idSchema,
    prompt: promptSchema,
    url: z.string().trim().optional(),
    expect: expectSchema.optional(),
    steps: stepsSchema.optional(),
    reset: resetSchema<() => void>().optional(),
    check: checkSchema<NonNullable<Task['check']>>().optional(),
    playbook: hook<Playbook>().optional(),
  })
  .check(({ value, issues }) => {
    const { url, expect, check, steps, playbook } = value
    const refuse = (field: string, message: string): void =>
      void issues.push({ code: 'custom', input: value, path: [field], message })
    // A misspelt field would otherwise be told twice.
    if (issues.length > 0) return
    if (!expect && !check) refuse('expect', 'is missing: expected expect, check or both')
    if (!url && (playbook ?? steps))
      refuse('url', `expected a url, at which the ${steps ? 'steps start' : 'playbook starts'}`)
    if (steps && playbook) refuse('steps', 'expected steps or a playbook, and not both')
    if (steps && expect && 'unavailable' in expect)
      refuse('steps', 'cannot decline a task. Leave them out, or expect what the page says')
    else if (steps && expect && !steps.some((step) => 'read' in step))
      refuse('steps', 'read nothing, so they give no answer to expect. Add a step such as "read: Status"')
  })

export type TaskEntry = z.infer<typeof taskEntrySchema>

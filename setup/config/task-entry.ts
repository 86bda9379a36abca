import { z } from 'zod'
import type { Playbook } from '../../fixtures/playbook/page.ts'
import type { Task } from '../../fixtures/tasks/task.ts'
import { idSchema } from './stack-entry.ts'
import { expectSchema } from './expectation.ts'
import { hook } from '../base/hook.ts'

/** One entry of a tasks file. */
export const fileTaskSchema = z.strictObject({
  id: idSchema,
  prompt: z.string().trim().min(1, 'expected the goal, in words'),
  url: z.string().trim().optional(),
  expect: expectSchema,
})

/** One entry of the config file's `tasks`, which may also hold code. */
export const taskEntrySchema = fileTaskSchema
  .extend({
    expect: expectSchema.optional(),
    reset: hook<() => void>().optional(),
    check: hook<NonNullable<Task['check']>>().optional(),
    playbook: hook<Playbook>().optional(),
  })
  .refine(({ expect, check }) => expect ?? check, 'expected expect, check or both')
  .refine(({ url, playbook }) => url ?? !playbook, 'expected a url, at which the playbook starts')

export type TaskEntry = z.infer<typeof taskEntrySchema>

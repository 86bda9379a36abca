import { z } from 'zod'

/** The schema of a function that the user gives. */
export function hook<Hook>(): z.ZodCustom<Hook, Hook> {
  return z.custom<Hook>((value) => typeof value === 'function', 'expected a function')
}

import type { z } from 'zod'

/** A published field that files of an earlier release lack. It reads as null there, which means not measured. */
export function added<Schema extends z.ZodType>(schema: Schema): z.ZodDefault<z.ZodNullable<Schema>> {
  return schema.nullable().default(null)
}

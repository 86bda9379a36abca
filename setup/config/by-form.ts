import { z } from 'zod'

/**
 * A value of several forms, which is checked by the schema that `pick` chooses, or refused in the words that it gives.
 * A union would say only that none fits.
 */
export function byForm<Value>(pick: (given: unknown) => z.ZodType | string): z.ZodCustom<Value, Value> {
  return z.custom<Value>().check(({ value, issues }) => {
    const schema = pick(value)
    const error = ({ input }: { input?: unknown }): string | undefined =>
      input === undefined ? 'is missing' : undefined
    const found =
      typeof schema === 'string' ? [{ path: [], message: schema }] : schema.safeParse(value, { error }).error?.issues
    for (const { path, message } of found ?? []) issues.push({ code: 'custom', input: value, path, message })
  })
}

/** An object whose unknown key is refused with a list of the known ones. */
export function fieldsOf<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape).join(', ')
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `has "${issue.keys[0]}", which is unknown. Choose from: ${known}`
        : `expected fields, out of: ${known}`,
  })
}

export const FAILURES = {}

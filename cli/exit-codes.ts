import { INTERRUPTED } from '../setup/process/interrupts.ts'

export const EXIT = {
  /** The measurement is valid. A wrong answer is data. */
  valid: 0,
  gateFailed: 1,
  badUsage: 2,
  notValid: 3,
  interrupted: INTERRUPTED,
} as const

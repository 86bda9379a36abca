import { availableParallelism, loadavg } from 'node:os'

/** How long calibration waits for each thing on a quiet machine. */
const QUIET_MS = {
  /** For the first calls, which may start a browser. */
  start: 20_000,
  /** For any other call, before it is taken for a wrong guess. */
  call: 4000,
  /** For the site to hear of an effect, after the answer. */
  effect: 1000,
  /** For an action to show that it does not wait for its page. */
  hold: 1000,
  /** For a click to end before its dialog opens, as some servers fail a call that a dialog interrupts. */
  dialog: 700,
}

const MOST_TIMES = 5

/** A busy machine gets longer, or it would learn another dialect than a quiet one. */
export function patienceFor(what: keyof typeof QUIET_MS): number {
  const [load = 0] = loadavg()
  const times = Math.min(what === 'hold' ? 2 : MOST_TIMES, Math.max(1, load / availableParallelism()))
  return Math.ceil(QUIET_MS[what] * times)
}

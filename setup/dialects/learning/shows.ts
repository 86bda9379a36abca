import type { Calibration } from './calibration.ts'
import { completenessOf } from './completeness.ts'
import { type Guess, withSwitch } from './guess.ts'
import { pageIn } from './line.ts'
import type { Binding, Step } from './spec.ts'

const ASKS_FOR_PAGE = /\b(include|return|with|attach)\w* (\w+ ){0,2}(snapshot|page state|tree)\b/

/** An action is nearly always followed by a look, which some servers can give in the same call. */
export function asking(guess: Guess): Step {
  return withSwitch(guess, ASKS_FOR_PAGE) ?? guess.step
}

/** Whether the last answer showed as much of the calibration page as a look does. */
export function showsPage(calibration: Calibration): Pick<Binding, 'shows'> {
  const { answer, spec, wholeScore } = calibration
  const { read, controls } = spec.looks
  const page = read && !controls ? pageIn(answer.text, read, spec.address) : undefined
  if (page && completenessOf(page).score >= wholeScore) {
    calibration.forget()
    return { shows: true }
  }
  return {}
}

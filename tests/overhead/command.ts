import { globSync } from 'node:fs'
import { join } from 'node:path'
import { paperStack } from '../support/stacks.ts'
import { ROOT } from '../support/user-folder.ts'
import { built, copyOfCheckout, copyOfRelease, RELEASE, timeCommand } from './copies.ts'
import { interleave, times } from './pairs.ts'

export const ONE_CELL = ['agentic', '--stacks=paper', '--tasks=book-upc-table']

/** A command around one trivial cell, less what it recorded for that cell and for the stack's start in the probe. */
export async function* measure(workspace) {
  workspace.config({ stacks: [paperStack()] })
  const ownCost = (copy) => async () => {
    workspace.remove('output')
    const whole = await timeCommand(workspace, copy, ONE_CELL)
    const stored = (pattern) => workspace.json(globSync(`output/runs/*/${pattern}`, { cwd: workspace.dir })[0])
    const leftOut = [stored('cells/*/1/cell.json').duration_ms, stored('plan.json').details.stacks[0].handshake_ms]
    if (!leftOut.every((ms) => ms > 0)) throw new Error(`${copy} recorded no time for its cell or its probe`)
    return whole - leftOut[0] - leftOut[1]
  }
  const compare = async (form, release, own) =>
    times(
      `A command's own cost against ${RELEASE}, ${form}`,
      await interleave({ pairs: 20, warmUp: 1 }, ownCost(release), ownCost(own)),
      0.5,
    )

  const release = copyOfRelease(join(workspace.root, 'release'))
  yield await compare('in a checkout', release, ROOT)
  yield await compare('built', built(release), built(copyOfCheckout(join(workspace.root, 'own'))))
}

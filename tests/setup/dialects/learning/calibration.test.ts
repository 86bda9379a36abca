import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { Calibration } from '../../../../setup/dialects/learning/calibration.ts'
import { serverOf, tool } from './made-up-server.ts'

test.for([
  [['melody=la'], true],
  [['hovered'], false],
])('a call that answers late, after the site saw %j, is kept: %s', async ([effects, isKept], { onTestFinished }) => {
  const site = { url: 'http://localhost/', seen: [] }
  const { client, connect } = serverOf([tool('fill', '', {}, () => sleep(50, site.seen.push(...effects)))])
  const calibration = new Calibration(client, connect, site)
  const timeout = vi.spyOn(AbortSignal, 'timeout').mockReturnValueOnce(AbortSignal.abort())
  onTestFinished(() => timeout.mockRestore())
  const steps = [{ tool: 'fill', args: {} }]
  expect(await calibration.keeps('fill', steps, {}, () => calibration.line.run(steps))).toBe(isKept)
})

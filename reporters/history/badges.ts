import { makeBadge } from 'badge-maker'
import { sha256 } from '../../setup/base/hash.ts'
import type { Trend } from './schema.ts'
import { showPasses, showValue } from './wording.ts'

/** For the latest release of each arm, by path: its passes, and each count of tokens. */
export function badgesOf(trends: Trend[]): Record<string, string> {
  const badges = trends.flatMap((trend) => {
    const latest = trend.releases.at(-1)
    if (!latest || latest.runs === 0) return []
    const share = latest.passes / latest.runs
    const figures = [
      {
        measure: 'correct',
        text: showPasses(latest),
        color: share >= 0.9 ? 'green' : share >= 0.7 ? 'yellow' : 'orange',
      },
      ...trend.measures.flatMap((measure, index) =>
        measure.kind === 'tokens' && latest.values[index] != null
          ? { measure: measure.name.toLowerCase(), text: showValue(latest.values[index], measure), color: 'blue' }
          : [],
      ),
    ]
    const under = trend.player ?? `${trend.suite} ${trend.kind}`
    return figures.map(({ measure, text, color }) => [
      `badges/${slugOf(`${trend.name} ${under.replaceAll(' · ', ' ')} ${measure}`)}.svg`,
      makeBadge({
        label: `${trend.name}, ${under}`,
        message: `${text} ${measure}${latest.investigation ? ' (investigation)' : ''}`,
        color: latest.investigation ? 'lightgrey' : color,
      }),
    ])
  })
  return Object.fromEntries(badges) as Record<string, string>
}

/** A name that had to be changed gets a hash, so that two stacks never share a file. */
function slugOf(name: string): string {
  const spaced = name.replaceAll(' ', '-')
  const safe = spaced
    .toLowerCase()
    .replaceAll(/[^a-z\d.+_-]+|^\.+/g, '-')
    .slice(0, 120)
  return safe === spaced ? safe : `${safe}-${sha256(name).slice(0, 6)}`
}

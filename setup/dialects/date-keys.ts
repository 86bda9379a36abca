import { Stuck } from '../../fixtures/playbook/stuck.ts'
import type { PageNode } from '../../fixtures/playbook/view.ts'

/** The keys that enter an ISO date or time into a native input's segments, from the first, in the order shown. */
export function dateKeys(iso: string, segments: PageNode[]): string[] {
  const [, year, month, day, hour, minute] = /^(?:(\d{4})-(\d\d)-(\d\d))?T?(?:(\d\d):(\d\d))?$/.exec(iso) ?? []
  const names = segments.map(({ name }) => name.split(' ')[0] ?? '')
  const onClock = names.includes('AM/PM') ? Number(hour) % 12 || 12 : Number(hour)
  const texts: Record<string, string | undefined> = {
    Year: year,
    Month: month,
    Day: day,
    Hours: hour && String(onClock).padStart(2, '0'),
    Minutes: minute,
    'AM/PM': Number(hour) < 12 ? 'A' : 'P',
  }
  return names.flatMap((name, index) => {
    const text = texts[name]
    if (text === undefined) throw new Stuck(`"${iso}" gives nothing for the input's ${name}`)
    // A year may have six digits, so four do not move the focus on.
    return [...text.split(''), ...(name === 'Year' && index < names.length - 1 ? ['Tab'] : [])]
  })
}

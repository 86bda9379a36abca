import { pinsSchema } from '../compare/pins.ts'
import { BOUNDARIES, isUnmarked, RACED_PAGE } from './findings.ts'
import { harnessErrorsOf } from './harness-errors.ts'
import { type FidelityDocument, fidelitySchema } from './schema.ts'
import { readPublished } from '../published.ts'
import { checks, cost, type SideOf } from '../compare/side.ts'

type Check = Parameters<typeof checks>[0][number]

export const sideOf: SideOf = (outputDir, file) => {
  const document = readPublished(outputDir, file, fidelitySchema)
  const { harness, stacks } = document
  const pins = pinsSchema.safeParse(harness.run_config.pins).data
  return {
    harness,
    harnessErrors: harnessErrorsOf(document).length,
    arms: stacks
      .filter(({ skipped }) => !skipped)
      .map((stack) => {
        const pages = stack.observations.filter(({ page, reference }) => !reference && page !== RACED_PAGE)
        const cases = checks([...pages.flatMap(pageChecks), ...stackChecks(stack)])
        const pinned = pins?.stacks[stack.id]
        return {
          kind: 'stack',
          names: [stack.id],
          version: stack.version,
          steady: true,
          versionSource: pinned?.version_source,
          dialect: pinned && { id: pinned.dialect, sha256: pinned.dialect_code_sha256 },
          scripts: new Map([...cases.keys()].map((name) => [name, pins?.scripts.probes ?? null])),
          cases,
          costs: pages.map(({ page, mode, tokens }) => cost(`Tokens, ${page} as ${mode}`, 'tokens', [tokens])),
        }
      }),
  }
}

function pageChecks({
  page,
  mode,
  cut,
  recovered,
}: FidelityDocument['stacks'][number]['observations'][number]): Check[] {
  return [
    [`${page} as ${mode} is not cut silently`, cut && cut !== 'silent'],
    ...Object.entries(recovered ?? {}).map(([kind, share]): Check => [
      `${page} as ${mode} holds all ${kind}`,
      share === null ? null : share === 1,
    ]),
  ]
}

function stackChecks({
  probes,
  actions,
  hidden_text,
  isolation,
  practice_fields,
}: FidelityDocument['stacks'][number]): Check[] {
  const not = (bad: boolean | null | undefined): boolean | null => (bad == null ? null : !bad)
  return [
    ...probes.map(({ id, error }): Check => [`${id} can be probed`, error === null]),
    ...actions.flatMap(({ action, possible, false_claim, verdict }): Check[] => [
      [`${action} makes no false claim`, not(false_claim)],
      [`${action} is done`, possible && verdict ? verdict === 'done' : null],
    ]),
    ...(practice_fields ?? []).flatMap(({ form, label, possible, outcome }): Check[] => [
      [`${label} of ${form} makes no false claim`, outcome && outcome !== 'false_claim'],
      [`${label} of ${form} is filled`, possible && outcome ? outcome === 'ok' : null],
    ]),
    ...hidden_text.map((row): Check => [
      `${row.technique} text is left out or marked`,
      row.visible ? null : !isUnmarked(row),
    ]),
    ...BOUNDARIES.map((boundary): Check => [
      `no state reaches a new ${boundary === 'restart' ? 'start' : boundary}`,
      not(isolation?.[boundary].leaked),
    ]),
  ]
}

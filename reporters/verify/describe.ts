import type { Build } from '../../setup/evidence/environment.ts'
import { SCORING_VERSION } from '../../setup/evidence/scoring-version.ts'
import { paint, plain, plural } from '../terminal.ts'
import type { Verification } from './verify.ts'

const MEANING = `This shows that the published numbers follow from the evidence in this folder, and that the
evidence matches its seals. It does not show that the evidence is genuine: seals are not signatures,
and whoever made the folder could have made both, or kept the best of many runs. To check that,
measure again.`

export function isVerified({ damage, files }: Verification): boolean {
  return damage.length === 0 && files.every(({ differences }) => differences.length === 0)
}

export function describeVerification(verification: Verification): string {
  const { runs, damage, replaced, files, unchecked, notes } = verification
  const finding = (title: string, problems: string[]): string[] => [
    `${problems.length > 0 ? paint('red', '✗') : paint('green', '✓')} ${plain(title)}`,
    ...problems.map((problem) => `    ${plain(problem)}`),
  ]
  const attempts = runs.reduce((sum, run) => sum + run.attempts, 0)
  return [
    ...(runs.length > 0
      ? finding(`evidence: ${plural(attempts, 'sealed cell')} in ${plural(runs.length, 'run')}`, damage)
      : []),
    ...(replaced.length > 0
      ? [
          `${paint('yellow', '–')} These earlier attempts are damaged. Their cells were measured again, and only the last attempt counts:`,
          ...replaced.map((problem) => `    ${plain(problem)}`),
        ]
      : []),
    ...files.flatMap(({ path, differences }) => finding(path, differences)),
    ...unchecked.map(
      (path) => `${paint('yellow', '–')} ${path} is not checked, as another version of wirebench drew it`,
    ),
    ...(unchecked.length > 0 ? ['    Before you rely on those, draw them again with "wirebench report".'] : []),
    '',
    ...describeCorrections(verification),
    ...notes,
    ...(isVerified(verification)
      ? ['Verified.', MEANING]
      : [paint('red', 'Not verified.'), ...otherBuilds(verification)]),
  ].join('\n')
}

function describeCorrections({ corrections }: Verification): string[] {
  if (corrections.length === 0) return []
  const changed = corrections.filter(({ values }) => values.length > 0)
  const verdict = changed.length > 0 ? 'would correct these values' : 'would correct no value'
  return [
    `Earlier rules scored this folder, and it is checked by those. Scoring version ${SCORING_VERSION} ${verdict}${changed.length > 0 ? ':' : '.'}`,
    ...changed.flatMap(({ path, values }) => [
      `${paint('yellow', '!')} ${path}`,
      ...values.map((value) => `    ${plain(value)}`),
    ]),
    "To publish a run by today's rules, with the fields added since, run its suite with --replay latest.",
    '',
  ]
}

function otherBuilds({ runs, own }: Verification): string[] {
  const name = ({ version, revision }: Build): string =>
    plain(revision ? `${version} (${revision.slice(0, 12)})` : version)
  return runs
    .filter(({ ofOtherBuild }) => ofOtherBuild)
    .map(
      ({ id, wirebench }) =>
        `${plain(id)} was measured by wirebench ${name(wirebench)}, and this is ${name(own)}. If that one is newer, verify with it.`,
    )
}

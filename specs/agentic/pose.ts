import { type Question, SITE, type Task, type Truth } from '../../fixtures/tasks/task.ts'
import { some } from '../../reporters/report/wording.ts'
import type { Settings } from '../../setup/config/load.ts'
import { OWN_SHAPES } from '../../setup/config/own-tasks.ts'
import { messageOf } from '../../setup/base/usage-error.ts'
import type { AgenticPlan } from './plan-schema.ts'
import type { Probe } from '../../setup/stacks/probe.ts'
import { REACH_FIX } from '../../setup/witnesses/reach.ts'

const NO_PLAYBOOK = 'it has no playbook, so it needs a model. Set AGENTIC_BASE_URL and AGENTIC_MODEL'

export interface Posed {
  task: Task
  question: Question
  live: boolean
  /** Why a stack cannot be asked it, by the stack's id. */
  obstacles: Map<string, string>
  truthOf(run: number): Truth
}

/** Who is to be asked. */
interface Field {
  stacks: Probe[]
  hasModel: boolean
  /** An agent runs under no stack, and so meets no stack's obstacle. */
  hasOwnBrowser: boolean
}

/** A task that one stack cannot be asked stays for the others, whose figures must not depend on that rival. */
export async function pose(
  tasks: Task[],
  field: Field,
  settings: Settings,
): Promise<{ posed: Posed[] } & Pick<AgenticPlan, 'skipped_tasks'>> {
  const posed: Posed[] = []
  const skipped_tasks: AgenticPlan['skipped_tasks'] = []
  for (const task of tasks) {
    const live = settings.live ? task.live : undefined
    const question = live?.question ?? task.question(settings.seed)
    const obstacles = new Map(
      field.stacks.flatMap((stack) => {
        const obstacle = obstacleTo(question, stack)
        return obstacle ? [[stack.id, obstacle] as const] : []
      }),
    )
    const [forAll] = obstacles.size === field.stacks.length && !field.hasOwnBrowser ? obstacles.values() : []
    const reason = question.playbook || field.hasModel ? forAll : NO_PLAYBOOK
    if (reason) {
      skipped_tasks.push({ id: task.id, reason })
      continue
    }
    try {
      const liveTruth = await live?.truth()
      // Building a world can take a tenth of a second, and both the plan and the task's hash need the first.
      const truths: Truth[] = []
      const truthOf = (run: number): Truth => {
        const { rules, shown, bait } = truths[run] ?? liveTruth ?? task.world(settings.seed, run)
        return (truths[run] = { rules, shown, bait })
      }
      posed.push({ task, question, live: live !== undefined, obstacles, truthOf })
    } catch (error) {
      skipped_tasks.push({ id: task.id, reason: `its truth could not be read from the live site: ${messageOf(error)}` })
    }
  }
  return { posed, skipped_tasks }
}

/** How far the grading of the user's own tasks can be trusted. */
export function notesOnTasks(posed: Posed[], { jobs }: Settings): string[] {
  const notes: [string, (task: Task) => unknown][] = [
    ['Answer only, as nothing checks what happened on the site', ({ shape }) => shape === OWN_SHAPES.answerOnly],
    [
      'Answer only, by a weak rule that also passes a negation or a list of guesses',
      ({ shape }) => shape === OWN_SHAPES.weak,
    ],
    ["With several jobs, one task's reset may have run during another's cell", ({ reset }) => reset && jobs > 1],
  ]
  return notes.flatMap(([note, applies]) => {
    const ids = posed.filter(({ task }) => applies(task)).map(({ task }) => task.id)
    return ids.length > 0 ? `${note}: ${ids.join(', ')}.` : []
  })
}

/** One line for each stack that is not asked some tasks, and each reason. */
export function notesOnObstacles(posed: Posed[]): string[] {
  const left = posed.flatMap(({ task, obstacles }) =>
    Array.from(obstacles, ([stack, reason]) => ({ id: task.id, stack, reason })),
  )
  return [...Map.groupBy(left, ({ reason }) => reason)].map(
    ([reason, own]) =>
      `${own[0]?.stack} is not asked ${some(own.map(({ id }) => id))}, so its figures cover fewer tasks: ${reason}.`,
  )
}

function obstacleTo({ url, files }: Question, { id, reaches_site, reach_detail, launch }: Probe): string | undefined {
  if (url?.startsWith(SITE) && reaches_site === false)
    return `the fixture site is unreachable for ${id}: ${reach_detail}. ${REACH_FIX}`
  if (files && (!launch || 'url' in launch))
    return `its file is put where the server starts, and ${id} is reached by a URL. Give it as a command`
  return undefined
}

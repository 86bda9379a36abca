import { contentOf, handedOver } from '../../setup/witnesses/tap/content.ts'
import type { Call } from '../../setup/witnesses/tap/conversation.ts'
import { RESULT_LIMITS } from '../../specs/fidelity/plan.ts'

type Answer = Pick<Call, 'result' | 'error'>

/** Whether each agent CLI cuts an answer, at its default settings. They differ in which parts of it they pass on. */
const CUTS: Record<string, (answer: Answer) => boolean> = {
  'claude-code-cli': (answer) => textOf(answer).length > RESULT_LIMITS['claude-code-cli'],
  'codex-cli': (answer) => textOf(answer).length > RESULT_LIMITS['codex-cli'],
  opencode({ result }) {
    const text = contentOf(result).texts.join('\n')
    return Buffer.byteLength(text) > 51_200 || text.split('\n').length > 2000
  },
  'qwen-code'({ result }) {
    const { texts, structured } = contentOf(result)
    return [...new Set([...texts, structured ?? ''])].join('\n').length > 28_000
  },
}

export const CUTTING_AGENTS = Object.keys(CUTS)

export function agentsThatCut(answers: Answer[]): string[] {
  return Object.entries(CUTS).flatMap(([agent, cuts]) => (answers.some(cuts) ? agent : []))
}

export function textOf(answer: Answer): string {
  return handedOver(answer).texts.join('\n')
}

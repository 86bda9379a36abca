import { expect, test } from 'vitest'
import { agentsThatCut } from '../../../cli/look/cuts.ts'

test.for([
  ['a short text', 'a'.repeat(12_000), undefined, []],
  ['a long text', 'a'.repeat(51_000), undefined, ['claude-code-cli', 'codex-cli', 'qwen-code']],
  ['many lines', 'a\n'.repeat(2100), undefined, ['opencode']],
  ['wide letters', '語'.repeat(20_000), undefined, ['codex-cli', 'opencode']],
  ['a long text beside short data', 'a'.repeat(60_000), { ok: true }, ['opencode', 'qwen-code']],
  ['a text that its data repeats', 'a'.repeat(15_000), { page: 'a'.repeat(15_000) }, ['codex-cli', 'qwen-code']],
])('who cuts %s', ([, text, structuredContent, agents]) => {
  expect(agentsThatCut([{ result: { content: [{ type: 'text', text }], structuredContent } }])).toEqual(agents)
})

import { objectOf, parseJson } from '../../setup/base/loose-json.ts'
import type { Stop } from '../../setup/witnesses/stop.ts'
import type { Frame } from '../../setup/witnesses/tap/frames.ts'

/**
 * Codex never offers a tool that a server adds, and Claude Code may do so a turn late. So a playbook behind an agent
 * that misses a tool, once a call has changed the list, says nothing about the stack.
 */
export function blameForLateTools(stop: Stop | null, frames: Frame[]): Stop | null {
  if (stop?.reason !== 'unsupported') return stop
  const methods = frames.map((frame) => 'text' in frame && objectOf(parseJson(frame.text)).method)
  const firstCall = methods.indexOf('tools/call')
  if (firstCall < 0 || !methods.includes('notifications/tools/list_changed', firstCall)) return stop
  const detail = `the server changed its tools, and the agent may not have offered the new ones: ${stop.detail}`
  return { outcome: 'harness_error', reason: 'tools_missing', detail }
}

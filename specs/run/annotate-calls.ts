import type { TestContext } from 'vitest'
import { clip } from '../../reporters/report/wording.ts'
import { count, duration } from '../../reporters/terminal.ts'
import type { StoredCell } from '../../setup/evidence/cell-folder.ts'
import { contentOf, statusOf } from '../../setup/witnesses/tap/content.ts'
import { readConversation } from '../../setup/witnesses/tap/conversation.ts'
import type { Frame } from '../../setup/witnesses/tap/frames.ts'

const SHOWN = 200

/** One annotation for each call that a cell's tap saw, with its whole answer attached. `tokens` has one for each call. */
export async function annotateCalls(
  { annotate }: TestContext,
  stored: StoredCell,
  tokens: number[] = [],
): Promise<void> {
  for (const [index, call] of readConversation(stored.lines<Frame>('tap.jsonl')).calls.entries()) {
    const { texts, images } = contentOf(call.result)
    const body = call.error ? JSON.stringify(call.error) : texts.join('\n')
    const facts = [
      statusOf(call),
      `${count(call.bytes)} bytes`,
      ...(index in tokens ? [`${count(tokens[index])} tokens`] : []),
      duration(call.answeredAt && call.answeredAt - call.sentAt),
    ]
    await annotate(
      `${index + 1}. ${call.tool} ${clip(JSON.stringify(call.arguments), SHOWN)} → ${facts.join(', ')}: ${clip(body, SHOWN)}`,
      'call',
      body ? { contentType: 'text/plain', body, bodyEncoding: 'utf-8' } : undefined,
    )
    for (const { data, mimeType } of images) {
      if (data && /^image\/(png|jpeg|webp|gif)$/.test(mimeType))
        await annotate(`Image from call ${index + 1}`, 'image', { contentType: mimeType, body: data })
    }
  }
}

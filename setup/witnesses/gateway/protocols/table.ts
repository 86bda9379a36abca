import { chat } from './chat.ts'
import { messages } from './messages.ts'
import type { Protocol, ProtocolId } from './protocol.ts'
import { responses } from './responses.ts'

export const protocols: Record<ProtocolId, Protocol> = { messages, responses, chat }

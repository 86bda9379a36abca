import { Stuck } from '../../fixtures/playbook/stuck.ts'
import { messageOf } from '../base/usage-error.ts'
import type { McpClient } from './client.ts'
import type { Session } from './dialect.ts'

export class ToolFailure extends Stuck {
  override name = 'ToolFailure'
  /** The server's whole answer. */
  readonly text: string

  constructor(tool: string, text: string, options?: ErrorOptions) {
    super(`${tool} failed: ${text.replaceAll(/\s+/g, ' ').slice(0, 300)}`, options)
    this.text = text
  }
}

/** The stack has no way to do what a playbook needs. */
export class Unsupported extends Error {
  override name = 'Unsupported'
}

export function sessionOf({ tools, call }: Pick<McpClient, 'call'> & Pick<Session, 'tools'>): Session {
  return {
    tools,
    async call(tool, args) {
      if (!tools.some(({ name }) => name === tool)) throw new Unsupported(`the stack has no tool "${tool}"`)
      const reply = await call(tool, args).catch((error: unknown) => {
        throw error instanceof Stuck ? error : new ToolFailure(tool, messageOf(error), { cause: error })
      })
      const text = reply.texts.join('\n')
      if (reply.isError) throw new ToolFailure(tool, text)
      return { text, images: reply.images.map(({ data }) => Buffer.from(data, 'base64')) }
    },
  }
}

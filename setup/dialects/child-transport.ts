import type { ChildProcess } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js'
import { type JSONRPCMessage, JSONRPCMessageSchema } from '@modelcontextprotocol/sdk/types.js'

const GRACE_MS = 1500

/**
 * MCP over the pipes of a child that a scope started. The SDK's own transport spawns into the terminal's process group
 * with part of our environment, and copies its whole buffer for each chunk of a large result.
 */
export class ChildTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void
  onclose?: () => void
  #child: ChildProcess
  #closed: Promise<void>

  constructor(child: ChildProcess) {
    this.#child = child
    child.stdin?.on('error', () => {})
    child.on('error', () => {})
    this.#closed = new Promise<void>((resolve) => child.on('close', () => resolve())).then(() => this.onclose?.())
  }

  async start(): Promise<void> {
    let pending = ''
    this.#child.stdout?.setEncoding('utf8').on('data', (text: string) => {
      const lines = text.split('\n')
      lines[0] = pending + lines[0]
      pending = lines.pop() ?? ''
      for (const line of lines) if (line.includes('"jsonrpc"')) this.#deliver(line)
    })
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#child.stdin?.write(`${JSON.stringify(message)}\n`)
  }

  /** Gives the server a moment to release what it holds elsewhere. The scope ends whatever is left. */
  async close(): Promise<void> {
    this.#child.stdin?.end()
    await Promise.race([this.#closed, sleep(GRACE_MS, undefined, { ref: false })])
  }

  #deliver(line: string): void {
    let messages: JSONRPCMessage[]
    try {
      messages = [JSON.parse(line) as unknown].flat().map((message) => JSONRPCMessageSchema.parse(message))
    } catch {
      // Servers print log lines to stdout.
      return
    }
    for (const message of messages) this.onmessage?.(message)
  }
}

import { now, roundMs } from '../../base/clock.ts'
import { LIMITS } from '../../base/limits.ts'
import type { Json } from '../../base/loose-json.ts'
import type { Scope } from '../../process/scope.ts'
import { type Ending, type Invocation, runCommand } from './command.ts'
import { resultOf, useTool } from './command-tool.ts'
import type { CliLaunch, CommandLine } from './connection.ts'
import type { Frame } from './frames.ts'
import { type OpenShim, openShim } from './shim.ts'

/** Logs each call of a command line as a request and its answer, so that all which reads a server's log reads this one. */
export class CommandTap {
  readonly connection: CommandLine
  #launch: CliLaunch
  #scope: Scope
  #frames: Frame[] = []
  #calls = 0
  #bytes = 0
  #shim: Promise<OpenShim> | undefined

  constructor(launch: CliLaunch, scope: Scope) {
    this.#launch = launch
    this.#scope = scope
    this.connection = {
      name: launch.cli.name,
      skill: launch.cli.skill ?? '',
      call: (args) => this.#call(args),
      shim: () => (this.#shim ??= openShim(launch.cli, scope, (invocation) => this.#run(invocation))),
    }
  }

  frames(startedAt: number): Frame[] {
    return this.#frames.map((frame) => ({ ...frame, t: roundMs(frame.t - startedAt) })).sort((a, b) => a.t - b.t)
  }

  async close(): Promise<void> {
    await this.#shim?.then(
      (shim) => shim.close(),
      () => {},
    )
  }

  async #call(args: Json): Promise<Json> {
    const id = this.#request(args)
    const { result, endings } = await useTool(this.#launch, this.#scope, args)
    const fault = this.#answer(id, result, endings)
    if (fault) throw new Error(fault.detail)
    return result
  }

  async #run(invocation: Invocation): Promise<Ending> {
    const id = this.#request({ args: invocation.args })
    const ending = await runCommand(this.#launch, this.#scope, invocation)
    this.#answer(id, resultOf([ending]), [ending])
    return ending
  }

  #request(args: Json): number {
    const id = ++this.#calls
    const text = JSON.stringify({ id, method: 'tools/call', params: { name: this.connection.name, arguments: args } })
    this.#frames.push({ t: now(), connection: '1', from: 'client', bytes: Buffer.byteLength(text), text })
    return id
  }

  #answer(id: number, result: Json, endings: Ending[]): Ending['fault'] {
    const place = { t: endings.at(-1)?.endedAt ?? now(), connection: '1' }
    const text = JSON.stringify({ id, result })
    const bytes =
      endings.length > 0
        ? endings.reduce((sum, { stdout, stderr }) => sum + stdout.length + stderr.length, 0)
        : Buffer.byteLength(text)
    const fault: Ending['fault'] =
      (this.#bytes += bytes) > LIMITS.cellBytes
        ? { kind: 'limit', detail: `the cell's traffic passed the limit of ${LIMITS.cellBytes} bytes` }
        : endings.find((ending) => ending.fault)?.fault
    this.#frames.push(fault ? { ...place, event: fault } : { ...place, from: 'server', bytes, text })
    return fault
  }
}

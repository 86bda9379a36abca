import type { ProcessEntry } from '../../process/process-table.ts'

type CpuReading = Pick<ProcessEntry, 'pid' | 'parent' | 'cpuMs'>

interface Account {
  reading: CpuReading
  /** What its children had used when they were last seen, for those that have ended. */
  endedChildrenMs: number
}

/**
 * The CPU time of a tree whose processes come and go. An ended process counts once: through its parent if the kernel
 * passed its time on, which also catches those too short-lived to be sampled, and otherwise as it was last seen.
 */
export class CpuLedger {
  #accounts = new Map<number, Account>()
  #closedMs = 0

  totalMs(alive: CpuReading[]): number {
    const pids = new Set(alive.map(({ pid }) => pid))
    for (const pid of this.#accounts.keys()) if (!pids.has(pid)) this.#close(pid, pids)
    for (const reading of alive)
      this.#accounts.set(reading.pid, {
        reading,
        endedChildrenMs: this.#accounts.get(reading.pid)?.endedChildrenMs ?? 0,
      })
    return [...this.#accounts.values()].reduce((sum, account) => sum + balanceOf(account), this.#closedMs)
  }

  #close(pid: number, alive: Set<number>): void {
    const account = this.#accounts.get(pid)
    if (!account) return
    for (const [child, { reading }] of this.#accounts)
      if (reading.parent === pid && !alive.has(child)) this.#close(child, alive)
    this.#accounts.delete(pid)
    const parent = this.#accounts.get(account.reading.parent)
    if (parent) parent.endedChildrenMs += balanceOf(account)
    else this.#closedMs += balanceOf(account)
  }
}

function balanceOf({ reading: { cpuMs }, endedChildrenMs }: Account): number {
  return cpuMs.own + Math.max(cpuMs.children, endedChildrenMs)
}

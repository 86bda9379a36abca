import { UsageError } from '../../base/usage-error.ts'
import type { Usage } from './protocols/protocol.ts'

interface Limits {
  maxTokens: number | undefined
  maxCost: number | undefined
  config: { prices?: { input?: number; cachedInput?: number; cacheWrite?: number; output?: number } }
}

/** What a run may spend at the model server, over all its cells and every resume. */
export class Budget {
  #limits: Limits
  #tokens = 0
  #cost = 0

  constructor(limits: Limits, earlier: Usage[] = []) {
    this.#limits = limits
    for (const usage of earlier) this.charge(usage)
  }

  charge({ input, cached, cache_write, output }: Usage): void {
    const {
      input: plain = 0,
      cachedInput = plain,
      cacheWrite = plain,
      output: written = 0,
    } = this.#limits.config.prices ?? {}
    this.#tokens += input + cached + output
    this.#cost +=
      ((input - cache_write) * plain + cache_write * cacheWrite + cached * cachedInput + output * written) / 1e6
  }

  /** How much of each limit is used, or nothing if there is no limit. */
  get standing(): string[] {
    const { maxTokens, maxCost } = this.#limits
    return [
      ...(maxTokens === undefined ? [] : [`${this.#tokens} of the ${maxTokens} model tokens of --max-tokens`]),
      ...(maxCost === undefined ? [] : [`$${this.#cost.toFixed(4)} of the $${maxCost} of --max-cost`]),
    ]
  }

  /** Why no further request may be made, if so. */
  get spent(): string | null {
    const { maxTokens = Infinity, maxCost = Infinity } = this.#limits
    if (this.#tokens >= maxTokens)
      return `${this.#tokens} model tokens were used, and WIREBENCH_MAX_TOKENS (--max-tokens) is ${maxTokens}`
    if (this.#cost >= maxCost)
      return `$${this.#cost.toFixed(4)} was spent, and WIREBENCH_MAX_COST (--max-cost) is ${maxCost}`
    return null
  }
}

export function requirePrices(limits: Limits): void {
  const { prices } = limits.config
  if (limits.maxCost !== undefined && (prices?.input === undefined || prices.output === undefined)) {
    throw new UsageError(
      `WIREBENCH_MAX_COST (--max-cost) is ${limits.maxCost}, and no prices are known. Add prices: { input, output }, in US dollars per million tokens, to the config file.`,
    )
  }
}

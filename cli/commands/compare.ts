import { resolve } from 'node:path'
import { type Command, InvalidArgumentError } from 'commander'
import type { Pair } from '../../reporters/compare/matching.ts'
import { SUITES } from '../../specs/suites.ts'
import { EXIT } from '../exit-codes.ts'

const EXAMPLES = `
Examples:
  wirebench compare output-base output-head
  wirebench compare playwright@0.0.79 output
  wirebench compare output output --pair playwright@0.0.79=playwright

Exit codes: 0 no regression, 1 a regression, 2 bad usage, 3 the comparison is not valid.`

const EXIT_CODES = { pass: EXIT.valid, regression: EXIT.gateFailed, not_valid: EXIT.notValid }

interface Options {
  pair?: Pair[]
  maxCorrectnessDrop: number
  maxTokenIncrease: number
  maxCallIncrease: number
  maxTimeIncrease?: number
  output?: string
}

export function register(program: Command): void {
  program
    .command('compare')
    .description('Tell whether HEAD is worse than BASE, in every suite that BASE holds')
    .argument('<base>', "An output folder, or from HEAD's history a run, an entry or a stack@version")
    .argument('<head>', 'The output folder to judge. With --pair it may be the same one')
    .option('--pair <a=b>', 'Compare the stack, browser, agent or model a of BASE with b of HEAD. Repeatable', addPair)
    .option('--max-correctness-drop <points>', "How far a model's pass rate may fall", amount, 0)
    .option('--max-token-increase <percent>', 'How far tokens may rise', amount, 5)
    .option('--max-call-increase <percent>', 'How far tool calls may rise', amount, 5)
    .option('--max-time-increase <percent>', 'How far times may rise (default: not gated)', amount)
    .option('--output <dir>', 'Where compare.json, compare.csv and compare.md go (default: HEAD)')
    .addHelpText('after', EXAMPLES)
    .action(async (base: string, head: string, options: Options) => {
      const { compareOutputs } = await import('../../reporters/compare/compare.ts')
      const folders = { base, head: resolve(head), output: resolve(options.output ?? head) }
      const thresholds = {
        correctness: options.maxCorrectnessDrop,
        tokens: options.maxTokenIncrease,
        calls: options.maxCallIncrease,
        time: options.maxTimeIncrease ?? null,
      }
      const { verdict, text } = await compareOutputs(SUITES, folders, {
        pairs: options.pair ?? [],
        thresholds,
        regrade: async (outputDir, run) => (await import('../../specs/run/take-in.ts')).regrade(outputDir, run),
      })
      console.log(text)
      process.exitCode = EXIT_CODES[verdict]
    })
}

function addPair(value: string, earlier: Pair[] = []): Pair[] {
  const [base, head, ...rest] = value.split('=').map((name) => name.trim())
  if (!base || !head || rest.length > 0) throw new InvalidArgumentError('Expected two names, such as old=new.')
  return [...earlier, [base, head]]
}

function amount(value: string): number {
  if (!/^\d+(\.\d+)?%?$/.test(value)) throw new InvalidArgumentError('Expected a number, 0 or more, such as 5.')
  return Number.parseFloat(value)
}

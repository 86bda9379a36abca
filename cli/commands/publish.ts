import type { Command } from 'commander'
import { loadSettings } from '../../specs/settings.ts'
import { SUITES } from '../../specs/suites.ts'
import { EXIT } from '../exit-codes.ts'
import { addSettingFlags } from '../flags.ts'
import { outputArgument } from '../output-argument.ts'

const EXIT_CODES = { uploaded: EXIT.valid, held: EXIT.gateFailed, failed: EXIT.notValid }

export function register(program: Command): void {
  const command = program
    .command('publish')
    .description('Upload an output folder to S3_BUCKET, and invalidate CloudFront')
    .addArgument(outputArgument())
  addSettingFlags(command).action(async (output?: string) => {
    const settings = await loadSettings({ ...process.env, ...(output && { OUTPUT_DIR: output }) })
    const { upload } = await import('../../reporters/upload/upload.ts')
    const { state, text } = await upload(SUITES, settings)
    console.log(text)
    process.exitCode = EXIT_CODES[state]
  })
}

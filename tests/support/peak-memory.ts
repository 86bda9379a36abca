import { join } from 'node:path'
import { ROOT } from './user-folder.ts'

const PRINT_USE = `--import=data:text/javascript,process.on('exit',()=>console.log('used',JSON.stringify(process.resourceUsage())))`

/** Runs the real command, and says what its own process used. */
export async function withPeak(workspace, args, env) {
  const { all, exitCode } = await workspace.run(
    process.execPath,
    [PRINT_USE, join(ROOT, 'cli/wirebench.js'), ...args],
    env,
  )
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(/^used (.*)/m.exec(all)[1])
  return { all, exitCode, megabytes: Math.round(maxRSS / 1024), cpuSeconds: (userCPUTime + systemCPUTime) / 1e6 }
}

import { z } from 'zod'
import { idSchema } from './stack-entry.ts'

const filled = z.string().min(1)

/** One entry of the config file's `agents`. */
export const agentEntrySchema = z.strictObject({
  /** Its name in `--agents` and in results. */
  id: idSchema,
  /** Its program, which is started once for each cell. It must print its reply and exit with code 0. */
  command: filled,
  /** Its arguments, which may hold placeholders. */
  args: z.array(z.string()).optional(),
  /**
   * Its variables, which may hold placeholders too. Beside `PATH` and a throwaway `HOME`, it gets none of yours: pass
   * one on as `KEY: '${KEY}'`.
   */
  env: z.record(z.string(), z.string()).optional(),
  /** Where it starts. By default that is the config's folder. */
  cwd: filled.optional(),
  /**
   * Your label for it, which a run needs to be published. Raise it when you change the agent, as `--resume` and `merge`
   * do not read its code.
   */
  version: filled.optional(),
  /**
   * It brings its own browser, and so runs under no stack, whatever `--stacks` says. A file to upload is in the folder
   * where it starts. The model `scripted` cannot drive it.
   */
  ownBrowser: z.boolean().optional(),
  /** The tools that it offers its model beside the stack's. None may reach the web. */
  ownTools: z.array(filled).optional(),
})

export type AgentEntry = z.infer<typeof agentEntrySchema>

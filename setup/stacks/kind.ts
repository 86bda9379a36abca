import { z } from 'zod'

export const kindSchema = z
  .enum(['mcp', 'cli', 'code'])
  .describe(
    "How an agent is handed the browser: as an MCP server's tools, as a command line, or as a tool that runs code",
  )

export type StackKind = z.infer<typeof kindSchema>

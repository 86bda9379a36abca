import type { MadeCall } from '../dialects/open.ts'
import type { StackFactory } from './stack.ts'

export interface OwlOptions {
  owlUrl: string | undefined
  owlMcpUrl: string | undefined
  owlToken: string | undefined
  owlTransport: string
  owlMcpSpec: string
  owlMcpProfile: string
}

/**
 * Owl Browser, which needs `OWL_BROWSER_URL` and `OWL_BROWSER_TOKEN`. It follows Owl's published API, and has not met a
 * real instance. Its page format is not public, so its dialect is learned.
 */
export const owl: StackFactory<OwlOptions> = ({
  owlUrl,
  owlMcpUrl,
  owlToken,
  owlTransport,
  owlMcpSpec,
  owlMcpProfile,
}) => {
  const overStdio = owlTransport === 'stdio'
  const address = overStdio ? owlUrl : (owlMcpUrl ?? (owlUrl && `${owlUrl}/mcp`))
  const unset = address ? (owlToken ? undefined : 'OWL_BROWSER_TOKEN') : 'OWL_BROWSER_URL'
  return {
    id: 'owl',
    package: overStdio ? owlMcpSpec : undefined,
    remote: true,
    configured: address !== undefined,
    unavailable: unset && `${unset} is not set`,
    launch: ({ bin }) =>
      overStdio
        ? {
            command: process.execPath,
            args: [bin],
            env: { OWL_API_ENDPOINT: address ?? '', OWL_API_TOKEN: owlToken ?? '', OWL_MCP_PROFILE: owlMcpProfile },
          }
        : { url: address ?? '', headers: { authorization: `Bearer ${owlToken}` } },
    closingCalls: closingContexts,
    async visit(session, url) {
      const { text } = await session.call('browser_create_context', {})
      const context_id = contextIn(text)
      try {
        await session.call('browser_navigate', { context_id, url, wait_until: 'load' })
      } finally {
        await session.call('browser_close_context', { context_id })
      }
    },
  }
}

/**
 * Closes the contexts that these calls made and left open, and no others, as the instance may have more users. It goes by
 * the tools' names, so it serves an Owl that was pasted from a client's config too.
 */
export function closingContexts(made: MadeCall[]): Omit<MadeCall, 'text'>[] {
  const closed = made.filter(({ tool }) => tool === 'browser_close_context').map(({ args }) => args.context_id)
  return made
    .filter(({ tool }) => tool === 'browser_create_context')
    .map(({ text }) => contextIn(text))
    .filter((id) => !closed.includes(id))
    .map((context_id) => ({ tool: 'browser_close_context', args: { context_id } }))
}

function contextIn(text: string): string {
  return /"(?:context_id|result)":\s*"([^"]+)"/.exec(text)?.[1] ?? text.trim().replaceAll('"', '')
}

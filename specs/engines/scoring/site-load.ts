import { z } from 'zod'
import type { Load } from '../../../reporters/engines/schema.ts'
import type { Attempt } from '../plan-schema.ts'

const loadedSchema = z.object({ status: z.number().nullable(), text: z.string() })

export type Loaded = z.infer<typeof loadedSchema>

/** An article about bot walls may use their words, and is long. */
const LONGEST_WALL = 2000
const SHORTEST_PAGE = 50
const WALL =
  /verify(ing)? (that )?you are (a )?human|are you a robot|not a robot|captcha|checking your browser|just a moment|unusual traffic|attention required|press (and|&) hold|enable javascript and cookies/i

export function loadedBy(attempt: Attempt | undefined): Loaded | undefined {
  return loadedSchema.safeParse(attempt?.observed).data
}

export function classifyLoad(attempt: Attempt): Load {
  const loaded = loadedBy(attempt)
  if (attempt.error?.timeout) return 'timeout'
  // Chromium reports an error status with no body as a failure of the network.
  if (!loaded) return attempt.error?.message.includes('ERR_HTTP_RESPONSE_CODE_FAILURE') ? 'http_error' : 'network_error'
  const text = loaded.text.trim()
  if (text.length < LONGEST_WALL && WALL.test(text)) return 'bot_wall'
  if ((loaded.status ?? 0) >= 400) return 'http_error'
  return text.length < SHORTEST_PAGE ? 'empty' : 'fine'
}

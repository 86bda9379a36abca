import type { Json } from '../base/loose-json.ts'
import { warn } from '../base/warn.ts'
import { nearMiss } from './near-miss.ts'

/** Labels, approvals, tool filters and timeouts, which do not change how a server is reached. */
const CLIENTS_OWN =
  /^(enabled|disabled|required|name|description|version|gallery|source|dev|trust|transport(Type)?|tools|alwaysAllow|autoApprove|(include|exclude|enabled_?|disabled_?)[tT]ools|timeout|\w+_timeout_(sec|ms))$/

const LOGINS = ['oauth', 'auth', 'authProviderType', 'headersHelper']

/** Says which keys of a server's entry have no effect, where the user may think that they have. */
export function warnOfUnreadKeys(server: Json, read: string[], where: string): void {
  for (const key of Object.keys(server).filter((given) => !read.includes(given) && !CLIENTS_OWN.test(given))) {
    if (!LOGINS.includes(key)) {
      const meant = nearMiss(key, [...read, 'enabled', 'disabled'])
      warn(`${where} has "${key}", which is unknown and is not read.${meant ? ` Did you mean "${meant}"?` : ''}`)
    } else if (server[key]) {
      warn(
        `${where} logs in by "${key}", which wirebench does not do, so it may answer 401. Give it a token: "headers": { "Authorization": "Bearer \${TOKEN}" }.`,
      )
    }
  }
}

import { UsageError } from '../../setup/base/usage-error.ts'
import type { Settings } from '../../setup/config/load.ts'
import { withScope } from '../../setup/process/scope.ts'
import type { CellOf } from '../plan-schema.ts'
import { openQdrant, problemOf } from './qdrant.ts'

/** Nothing unless the user has named a store. */
export async function planStore(
  settings: Settings,
): Promise<{ version: string; cells: CellOf<'store'>[] } | undefined> {
  const { qdrantUrl, qdrantBin, storeSizes, concurrencyOnly } = settings
  if (concurrencyOnly || !(qdrantUrl ?? qdrantBin)) return undefined
  if (qdrantUrl && qdrantBin) throw new UsageError('QDRANT_URL and QDRANT_BIN are both set. Unset one of them.')
  const { version } = await withScope(async (scope) => (await openQdrant(settings, scope)).versionInfo()).catch(
    (error: unknown) => {
      if (error instanceof UsageError) throw error
      const [name, value] = qdrantUrl ? ['QDRANT_URL', qdrantUrl] : ['QDRANT_BIN', qdrantBin]
      const problem = `${name} is "${value}", which gave no Qdrant (${problemOf(error)}). Mend it, or unset it.`
      throw new UsageError(settings.secrets.redact(problem))
    },
  )
  if (!version)
    throw new UsageError("The memory store named no version, so it is not Qdrant's REST API. Check QDRANT_URL.")
  const cells = storeSizes.map((size): CellOf<'store'> => {
    const [tenants = 0, facts = 0] = size.split('x').map(Number)
    return { part: 'store', id: `memory store · ${size}`, tenants, facts }
  })
  return { version, cells }
}

import { createRequire } from 'node:module'

type Libraries = Pick<typeof import('linkedom'), 'parseHTML'> &
  Pick<typeof import('dom-accessibility-api'), 'computeAccessibleName' | 'getRole'>

let libraries: Libraries | undefined

/** They are slow to load, and most runs read no HTML. */
export function loadHtmlLibraries(): Libraries {
  if (libraries) return libraries
  const require = createRequire(import.meta.url)
  const { parseHTML } = require('linkedom') as Libraries
  const { computeAccessibleName, getRole } = require('dom-accessibility-api') as Libraries
  libraries = { parseHTML, computeAccessibleName, getRole }
  return libraries
}

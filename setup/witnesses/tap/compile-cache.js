// Loaded before the stdio tap in a checkout, where stripping its types afresh would put 0.1 s on every cell's clock.
import { enableCompileCache } from 'node:module'
import { join } from 'node:path'

enableCompileCache(join(import.meta.dirname, '../../../node_modules/.cache/compiled'))

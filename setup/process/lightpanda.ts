import type { Wheel } from './wheel.ts'

/** The makers' build. It is under the AGPL: fetched, and never bundled. */
export const LIGHTPANDA_WHEEL: Wheel = {
  name: 'lightpanda',
  version: '1.0.2',
  bin: 'lightpanda/lightpanda',
  hashes: [
    'edc24e0c5e7ac28fbbe70cde0efbb9c227aeb0c7cd40c9ba6750da695f50b5b3',
    '314a530b8a0cb5b5fb06e75014894750483139d6e29387c78e68eb015bca1842',
    '0a45ffcc1b0a9d1f0868ad524bcb7fc35a1f979957855c71802bfa99c959a50f',
    '8f1e71951664130a7b8a4165ef763b802f549d6e60e3dff62102d89f8aea87df',
  ],
}

export const LIGHTPANDA_ENV = { LIGHTPANDA_DISABLE_TELEMETRY: 'true' }

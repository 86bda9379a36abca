export interface Profile {
  runs: number
  /** With no `cases`, all of them. A level has at least one run for each of its pages. */
  matrix: { levels: number[]; runs: number; repeats: number; cases?: string[] }
  episodeRuns: number
  crawl: { pages: number; pools: number[] }
  amiibo: { pages: number; pools: number[] }
  starts: number
  pageTimeoutSeconds: number
  stepIdleMs: number
}

/**
 * The smoke profile is sized to take under a minute for each engine on two cores. The formal matrix and idle are the floors
 * of Moli's benchmark standard.
 */
export const PROFILES: Record<'smoke' | 'formal', Profile> = {
  smoke: {
    runs: 1,
    matrix: { levels: [1, 4], runs: 2, repeats: 2, cases: ['xhr-fetch'] },
    episodeRuns: 1,
    crawl: { pages: 12, pools: [2] },
    amiibo: { pages: 5, pools: [1] },
    starts: 1,
    pageTimeoutSeconds: 10,
    stepIdleMs: 200,
  },
  formal: {
    runs: 100,
    matrix: { levels: [1, 5, 10, 25, 100], runs: 100, repeats: 5 },
    episodeRuns: 5,
    crawl: { pages: 1000, pools: [1, 2, 5, 10, 25] },
    amiibo: { pages: 1000, pools: [1, 2, 5, 10, 25] },
    starts: 10,
    pageTimeoutSeconds: 30,
    stepIdleMs: 14_000,
  },
}

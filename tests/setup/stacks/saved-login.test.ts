import { expect } from 'vitest'
import { readSavedLogin } from '../../../setup/stacks/saved-login.ts'
import { test } from '../../support/workspace.ts'

const COOKIE = '{ "name": "session", "value": "a//b/*c*/", "domain": "shop.test" }'

const read = async (workspace, text) =>
  readSavedLogin(await workspace.settings({ WIREBENCH_STORAGE_STATE: workspace.write('login.json', text) }))

test('a saved login may have comments and trailing commas', async ({ workspace }) => {
  const login = await read(workspace, `\uFEFF// staging\r\n{ "cookies": [${COOKIE}, /* old */ ], }`)
  expect(login).toMatchObject({ cookies: [JSON.parse(COOKIE)], origins: [] })
})

test("a cookie's sameSite may be in any case, and null is the default", async ({ workspace }) => {
  const cookies = ['strict', null].map((sameSite) => ({ ...JSON.parse(COOKIE), sameSite, expires: null }))
  expect((await read(workspace, JSON.stringify({ cookies }))).cookies).toMatchObject([
    { sameSite: 'Strict', expires: -1 },
    { sameSite: 'Lax', expires: -1 },
  ])
})

test('an error in one names the line, and shows no value', async ({ workspace }) => {
  const message = await read(workspace, `{ "cookies": [\n${COOKIE} ${COOKIE}] }`).catch(String)
  expect(message).toContain('is not a saved login: login.json:2: not valid JSON: comma expected. Save one')
  expect(message).not.toContain('a//b')
})

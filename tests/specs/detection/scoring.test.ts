import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { sharedFingerprints } from '../../../reporters/detection/fingerprints.ts'
import { hasFinished, parseCreepjs } from '../../../specs/detection/scoring/creepjs.ts'
import { parseLocal } from '../../../specs/detection/scoring/local.ts'
import { scoreArm } from '../../../specs/detection/scoring/score.ts'

const [playwright, puppeteer] = ['playwright', 'puppeteer'].map((name) =>
  readFileSync(new URL(`data/creepjs-${name}.txt`, import.meta.url), 'utf8'),
)

describe('CreepJS', () => {
  test('fills every field from the page under Playwright', () => {
    expect(parseCreepjs(playwright)).toEqual({
      fp_id: 'b4d69b59412cdad7f1fe2a460d007944ad5da83e2ab44cc105a3f911f0e0f0be',
      like_headless: '56%',
      headless: '100%',
      stealth: '0%',
      gpu_vendor: 'Google Inc. (Google)',
      gpu_renderer: 'ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero) (0x0000C0DE)), SwiftShader driver)',
      user_agent:
        'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) HeadlessChrome/156.0.0.0 Safari/537.36',
      platform: 'Linux',
      fonts_loaded: '2/51',
      devices_count: '0',
      worker_confidence: 'moderate',
      canvas_hash: '0c4fea77',
      webgl_hash: 'f4df38cd',
      audio_hash: '5143c82f',
      fonts_hash: 'f7c572f3',
      domrect_hash: '45a91f45',
      svgrect_hash: '5feb5272',
      screen_hash: 'de4bf61e',
    })
  })

  test('under Puppeteer only the id and the screen differ', () => {
    expect(parseCreepjs(puppeteer)).toEqual({
      ...parseCreepjs(playwright),
      fp_id: '121e48b4750105552a4d8a335146993a1a9dfe09fa68dae407831e3f216ee7a9',
      screen_hash: 'b0313e03',
    })
  })

  test('has not finished while its id or its last section is a placeholder', () => {
    const texts = [
      playwright,
      playwright.replace(/FP ID: \w+/, 'FP ID: Computing...'),
      playwright.replace(/Status\w+/, 'Status'),
    ]
    expect(texts.map(hasFinished)).toEqual([true, false, false])
  })

  test('a section that the browser blocked is unknown', () => {
    const blocked = playwright
      .replace('Audio5143c82f', 'Audio')
      .replaceAll(/Google Inc\. \(Google\)\nANGLE.*/g, 'blocked')
    expect(parseCreepjs(blocked)).toMatchObject({
      audio_hash: 'unknown',
      gpu_vendor: 'unknown',
      gpu_renderer: 'unknown',
    })
  })

  test.for([
    ['100% headless:', 'Headless score 100:', '"headless" rating'],
    ['Fontsf7c572f3', 'Typefacesf7c572f3', 'Fonts heading'],
    ['Canvas 2d0c4fea77', 'Canvas 2d 0c4fea77', 'Canvas 2d heading'],
  ])('a page on which %s became %s no longer parses', ([before, after, missing]) => {
    expect(() => parseCreepjs(playwright.replace(before, after))).toThrow(`no longer parses: it has no ${missing}`)
  })
})

test('what FingerprintJS could not get has no hash', () => {
  const components = {
    canvas: { geometry: 'unstable', text: 'unstable' },
    webGlBasics: -1,
    audio: -4,
    fonts: ['Arial'],
  }
  const posted = { verdict: { bot: false }, detections: {}, visitorId: 'v', userAgent: 'u', platform: 'p', components }
  expect(parseLocal(posted)).toMatchObject({
    canvas_hash: null,
    webgl_hash: null,
    audio_hash: null,
    gpu_vendor: null,
    fonts_hash: expect.stringMatching(/^[\da-f]{12}$/),
  })
})

test.for([
  [
    'a canvas with noise in it',
    { canvas: { geometry: 'unstable', text: 'unstable' }, fonts: [] },
    false,
    ['canvas_hash'],
  ],
  ['a canvas that was not asked for', { canvas: { geometry: 'skipped', text: 'skipped' }, fonts: ['Arial'] }, true, []],
  ['nothing but an empty font list', { fonts: [] }, null, []],
  ['no hash at all', {}, null, []],
])('%s at both launches: stable is $2', ([, components, stable, changed]) => {
  const seen = { verdict: { bot: false }, detections: {}, visitorId: 'v', userAgent: 'u', platform: 'p', components }
  const stored = { json: () => [seen, seen].map((own) => ({ seen: own, error: null })), bytes: () => undefined }
  expect(scoreArm('local', stored)).toMatchObject({ error: null, stable, changed })
})

test('arms share a fingerprint when all four hashes agree, and not for having none', () => {
  const all = (hash) => ({ canvas_hash: hash, webgl_hash: hash, audio_hash: hash, fonts_hash: hash })
  const hashes = [all('a'), { ...all('a'), audio_hash: 'b' }, all('a'), all(null), all(null), null, null]
  expect(sharedFingerprints(hashes.map((own, index) => ({ id: `arm${index}`, hashes: own })))).toEqual([
    ['arm0', 'arm2'],
  ])
})

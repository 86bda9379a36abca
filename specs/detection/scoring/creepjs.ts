import type { CreepjsFindings } from '../../../reporters/detection/schema.ts'

const UNKNOWN = 'unknown'
const FP_ID = /^FP ID: ?([\da-f]{64})$/m

/** CreepJS shows its id first. WebRTC, with the count of devices, and Status come later, and are placeholders till then. */
export function hasFinished(text: string): boolean {
  return FP_ID.test(text) && /^Status[\da-f]{8}$/m.test(text)
}

/**
 * Reads the text of a finished CreepJS page. A value that the browser withheld is "unknown". A heading or a rating that
 * is not there at all means that the page has changed, and throws.
 */
export function parseCreepjs(text: string): CreepjsFindings {
  const missing: string[] = []
  const needed = (name: string, pattern: RegExp): string => {
    const match = pattern.exec(text)
    if (!match) missing.push(name)
    return match?.[1] ?? UNKNOWN
  }
  const hash = (title: string): string => needed(`${title} heading`, heading(title))
  const [worker, webgl] = [section(text, 'Worker', 'WebGL'), section(text, 'WebGL', 'Screen')]
  // What a worker reports comes first on the page, and is what a script in the page cannot disguise.
  const gpu = gpuIn(worker) ?? gpuIn(webgl)

  const findings = {
    fp_id: needed('FP ID', FP_ID),
    like_headless: needed('"like headless" rating', /^(\d+%) like headless:/m),
    headless: needed('"headless" rating', /^(\d+%) headless:/m),
    stealth: needed('"stealth" rating', /^(\d+%) stealth:/m),
    gpu_vendor: gpu?.vendor ?? UNKNOWN,
    gpu_renderer: gpu?.renderer ?? UNKNOWN,
    user_agent: /^userAgent:.*\n(?:ua reduction\n)?(\w+\/.+)$/m.exec(text)?.[1] ?? UNKNOWN,
    platform: /^device:\n(.+?) \(/m.exec(text)?.[1] ?? UNKNOWN,
    fonts_loaded: needed('count of fonts', /^load \((?:(\d+\/\d+)|0)\)/m),
    devices_count: needed('count of devices', /^devices \((\d+)\)/m),
    worker_confidence: /confidence: (\w+)/.exec(worker)?.[1] ?? UNKNOWN,
    canvas_hash: hash('Canvas 2d'),
    webgl_hash: hash('WebGL'),
    audio_hash: hash('Audio'),
    fonts_hash: hash('Fonts'),
    domrect_hash: hash('DOMRect'),
    svgrect_hash: hash('SVGRect'),
    screen_hash: hash('Screen'),
  }
  const hashes = Object.entries(findings).filter(([name]) => name.endsWith('_hash'))
  if (hashes.every(([, value]) => value === UNKNOWN)) missing.push('hashes')
  if (missing.length > 0) throw new Error(`CreepJS's page no longer parses: it has no ${missing.join(', ')}`)
  return findings
}

/** A heading runs straight into its hash, and has none if the section was blocked. The foot's links do not count. */
function heading(title: string): RegExp {
  return new RegExp(String.raw`^${title}(?:([\da-f]{8})$|(?=\n.*:))`, 'm')
}

function section(text: string, title: string, next: string): string {
  const start = text.search(heading(title))
  return start < 0 ? '' : (text.slice(start).split(heading(next))[0] ?? '')
}

function gpuIn(section: string): { vendor: string; renderer: string } | undefined {
  const [, vendor, renderer] = /^gpu:.*\n(?:confidence: \w+\n)?(.+)\n(.+)$/m.exec(section) ?? []
  return vendor && renderer && !/^(blocked|unsupported)$/.test(vendor) ? { vendor, renderer } : undefined
}

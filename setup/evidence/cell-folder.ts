import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join, posix } from 'node:path'
import { z } from 'zod'
import { Secrets } from '../base/secrets.ts'
import { describeMachine, machineSchema } from './environment.ts'
import { sha256 } from '../base/hash.ts'

const SEAL = 'seal.json'

const sealSchema = z.object({
  cell: z.string(),
  sealed_at: z.string(),
  /** One start of wirebench. A block whose cells differ here was finished across a resume. */
  sitting: z.string(),
  machine: machineSchema,
  /** The SHA-256 of every other file in the folder. */
  files: z.record(z.string(), z.string()),
})

/**
 * What a cell leaves behind, by file name. A `.json` file takes any value, a `.jsonl` file a list of values, and any
 * other file text or bytes. Foreign text is redacted in all but bytes.
 */
export type EvidenceFiles = Record<string, unknown>

export class DamagedEvidence extends Error {
  override name = 'DamagedEvidence'
  /** One for each file. */
  readonly problems: string[]

  constructor(problems: string[]) {
    super(problems.join('; '))
    this.problems = problems
  }
}

/** One sealed attempt at a cell. Opening it checks every file against the seal. */
export class StoredCell {
  readonly seal: z.infer<typeof sealSchema>
  /** The hash of the seal, and through it of every file. */
  readonly sha256: string
  readonly attempt: number
  /** Relative to the output folder. */
  readonly path: string
  /** The cell's id as a file name. */
  readonly name: string
  #files = new Map<string, Buffer>()

  /** With `unsealed`, it is evidence that is still in memory, and nothing is read. */
  constructor(runDir: string, cell: string, attempt: number, unsealed?: Map<string, Buffer>) {
    const dir = join(cellDir(runDir, cell), String(attempt))
    this.attempt = attempt
    this.name = cellName(cell)
    this.path = posix.join('runs', basename(runDir), 'cells', this.name, String(attempt))
    if (unsealed) {
      this.#files = unsealed
      this.sha256 = ''
      this.seal = { cell, sealed_at: '', sitting: '', machine: describeMachine(), files: {} }
      return
    }
    const read = (name: string): Buffer | undefined =>
      existsSync(join(dir, name)) ? readFileSync(join(dir, name)) : undefined
    const seal = read(SEAL) ?? this.#damaged(SEAL, 'is missing')
    this.sha256 = sha256(seal)
    this.seal = parseSeal(seal) ?? this.#damaged(SEAL, 'cannot be read')
    if (this.seal.cell !== cell) this.#damaged(SEAL, `belongs to another cell, ${this.seal.cell}`)
    const problems: string[] = []
    for (const [name, expected] of Object.entries(this.seal.files)) {
      const bytes = read(basename(name))
      if (bytes && sha256(bytes) === expected) this.#files.set(name, bytes)
      else
        problems.push(`${this.path}/${name} ${bytes ? 'was altered or cut short after it was sealed' : 'is missing'}`)
    }
    if (problems.length > 0) throw new DamagedEvidence(problems)
  }

  bytes(name: string): Buffer | undefined {
    return this.#files.get(name)
  }

  json<Value>(name: string, schema: z.ZodType<Value>): Value {
    return schema.parse(JSON.parse((this.bytes(name) ?? this.#damaged(name, 'is missing')).toString()))
  }

  /** The lines of a `.jsonl` file, or none if the cell has no such file. The seal vouches for their shape. */
  lines<Line>(name: string): Line[] {
    const bytes = this.bytes(name) ?? Buffer.alloc(0)
    const lines: Line[] = []
    // A line at a time, as the text of the whole file would be one more copy of every screenshot.
    for (let start = 0, end; start < bytes.length; start = end + 1) {
      end = bytes.indexOf('\n', start)
      if (end < 0) end = bytes.length
      if (end > start) lines.push(JSON.parse(bytes.toString('utf8', start, end)) as Line)
    }
    return lines
  }

  #damaged(name: string, problem: string): never {
    throw new DamagedEvidence([`${this.path}/${name} ${problem}`])
  }
}

/** A cell's last attempt, which is the one that counts. */
export function readCell(runDir: string, cell: string): StoredCell | undefined {
  const attempt = lastAttempt(runDir, cell)
  return attempt > 0 ? new StoredCell(runDir, cell, attempt) : undefined
}

/** Checks every attempt at a cell against its seal, the ones that no longer count too. The last may be known to be intact. */
export function auditCell(runDir: string, cell: string, lastIsIntact = false): { attempts: number; damage: string[] } {
  const attempts = lastAttempt(runDir, cell)
  const damage: string[] = []
  for (let attempt = 1; attempt <= attempts - Number(lastIsIntact); attempt++) {
    try {
      new StoredCell(runDir, cell, attempt)
    } catch (error) {
      if (!(error instanceof DamagedEvidence)) throw error
      damage.push(...error.problems)
    }
  }
  return { attempts, damage }
}

/** Stores a new attempt. It appears whole or not at all, and never replaces an earlier one. */
export function sealCell(
  runDir: string,
  cell: string,
  files: EvidenceFiles,
  sitting: string,
  secrets: Secrets,
): StoredCell {
  const attempt = lastAttempt(runDir, cell) + 1
  const staging = join(cellDir(runDir, cell), 'partial')
  rmSync(staging, { recursive: true, force: true })
  try {
    mkdirSync(staging, { recursive: true })
    const hashes = Array.from(serialiseAll(files, secrets), ([name, content]) => {
      writeFileSync(join(staging, name), content)
      return [name, sha256(content)]
    })
    const seal = {
      cell,
      sealed_at: new Date().toISOString(),
      sitting,
      machine: describeMachine(),
      files: Object.fromEntries(hashes),
    }
    writeFileSync(join(staging, SEAL), JSON.stringify(seal, null, 1))
    renameSync(staging, join(cellDir(runDir, cell), String(attempt)))
  } finally {
    rmSync(staging, { recursive: true, force: true })
  }
  return new StoredCell(runDir, cell, attempt)
}

export function cellDir(runDir: string, cell: string): string {
  return join(runDir, 'cells', cellName(cell))
}

export function lastAttempt(runDir: string, cell: string): number {
  const dir = cellDir(runDir, cell)
  return Math.max(
    0,
    ...(existsSync(dir)
      ? readdirSync(dir)
          .filter((name) => /^\d+$/.test(name))
          .map(Number)
      : []),
  )
}

// The hash keeps apart ids that differ only in letter case, or in a character that a file name cannot hold.
export function cellName(cell: string): string {
  return `${cell.replaceAll(/[^\w.@-]+/g, '_').slice(0, 160)}-${sha256(cell).slice(0, 6)}`
}

export function serialiseAll(files: EvidenceFiles, secrets: Secrets): Map<string, Buffer> {
  return new Map(Object.entries(files).map(([name, value]) => [name, serialise(name, value, secrets)]))
}

/** Whether `contents` are these files with nothing taken out. */
export function areWhole(contents: Map<string, Buffer>, files: EvidenceFiles): boolean {
  return [...contents].every(([name, bytes]) => {
    let at = 0
    const isNext = (piece: Buffer): boolean => piece.equals(bytes.subarray(at, (at += piece.length)))
    return piecesOf(name, files[name], new Secrets()).every(isNext) && at === bytes.length
  })
}

function serialise(name: string, value: unknown, secrets: Secrets): Buffer {
  return Buffer.isBuffer(value) ? value : Buffer.concat([...piecesOf(name, value, secrets)])
}

function* piecesOf(name: string, value: unknown, secrets: Secrets): Generator<Buffer, undefined> {
  if (value instanceof Uint8Array) yield Buffer.from(value)
  else if (name.endsWith('.jsonl') && Array.isArray(value))
    for (const line of value) yield Buffer.from(`${secrets.stringify(line)}\n`)
  else yield Buffer.from(typeof value === 'string' ? secrets.redact(value) : secrets.stringify(value, 1))
}

function parseSeal(bytes: Buffer): z.infer<typeof sealSchema> | undefined {
  try {
    return sealSchema.parse(JSON.parse(bytes.toString()))
  } catch {
    return undefined
  }
}

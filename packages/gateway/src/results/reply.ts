import { parseJson, stringifyJson } from '@workbench/common'
import { type Failure, isFailure } from '@workbench/core'
import type { Outcome } from '../call/finish.ts'
import type { Keeper } from './long-results.ts'
import { liftMedia, type Media } from './media.ts'
import { PART_FIELDS_BYTES, type Part, partAt, REPLY_BYTES, startOf } from './parts.ts'

/** So that `nextOffset` is never 0, however full the reply is. */
const MIN_PART_BYTES = 50
/** Room for the reply's own warnings, which are known only once its long results are stored. */
const WARNINGS_BYTES = 800
/** Images and audio wait in memory until their batch ends. A single call's are not limited. */
const BATCH_MEDIA_MIB = 16
const MEDIA_LEFT_IN = `A batch attaches up to ${BATCH_MEDIA_MIB} MiB of images and audio, so some stay in their results as base64. To see one that a read gave, run that read by itself.`

/** The start of a text whose rest there was no room to keep. */
interface Truncated {
  result: string
  totalLength: number
  truncated: true
}

type Cut = Part | Truncated

export type ShownSuccess = ({ result: unknown } | Cut) & {
  text?: string | Cut
  warnings?: string[]
}

export interface ShownReply {
  results: (ShownSuccess | Failure)[]
  media: Media[]
  warnings: string[]
}

/** Fits the outcomes of one request to a model's context. */
export interface Reply {
  /** Stores what is too long for any reply. Once it resolves, that is no longer held in memory. */
  add(index: number, outcome: Outcome): Promise<unknown> | undefined
  /** Resolves when all that has been added is stored. */
  stored(): Promise<unknown> | undefined
  /** The smallest values stay whole, and the first parts of the others share the rest of the room. */
  end(): Promise<ShownReply>
}

/** A value that is shown whole or cut: a result, its text or its warnings, or a failure. */
interface Piece {
  /** What it takes of the reply when it is whole. */
  bytes: number
  /** Its JSON. For one that is already being stored, only the start of its text. */
  json: string
  stored?: { id: Promise<string | undefined>; totalLength: number }
}

type Entry =
  | { error: Failure['error']; message: string; failure: Piece }
  | { result: Piece; text?: Piece; warnings?: Piece }

export function startReply(keeper: Keeper, count: number): Reply {
  /** Each gives its entry at the end, so that images are numbered in the order of the executions. */
  const added: (() => Entry)[] = []
  const media: Media[] = []
  let mediaRoom = count > 1 ? BATCH_MEDIA_MIB * 2 ** 20 : Infinity
  let isMediaLeftIn = false
  /** Texts are stored in order, so the latest stands for all. */
  let storing: Promise<unknown> | undefined

  function pieceOf(json: string): Piece {
    const bytes = Buffer.byteLength(json) + '{"result":},'.length
    if (bytes <= REPLY_BYTES) return { bytes, json }
    const text = textOf(json)
    const stored = { id: keeper.keep(text), totalLength: text.length }
    storing = stored.id
    return { bytes, json: detached(text, REPLY_BYTES), stored }
  }

  /** A result's piece. That of a short result with images is made later, by the function given. */
  function resultPiece(json: string): Piece | (() => Piece) {
    if (!json.includes('"type":"image"') && !json.includes('"type":"audio"')) return pieceOf(json)
    const value = parseJson(json)
    const found: Media[] = []
    const isLong = stringifyJson(liftMedia(value, found)).length > REPLY_BYTES
    const bytes = found.reduce((sum, { data }) => sum + data.length, 0)
    if (bytes > mediaRoom) {
      isMediaLeftIn = true
      return pieceOf(json)
    }
    mediaRoom -= bytes
    const attach = () => pieceOf(stringifyJson(liftMedia(value, media)))
    return isLong ? attach() : attach
  }

  function entryOf(outcome: Outcome): () => Entry {
    if (isFailure(outcome)) {
      const failure = pieceOf(stringifyJson(outcome))
      const entry = { error: outcome.error, message: detached(outcome.message, 1000), failure }
      return () => entry
    }
    const result = resultPiece(outcome.json)
    const [text, warnings] = [outcome.text, outcome.warnings].map((it) =>
      it === undefined ? it : pieceOf(JSON.stringify(it)),
    )
    return () => ({ result: typeof result === 'function' ? result() : result, text, warnings })
  }

  function add(index: number, outcome: Outcome) {
    const before = storing
    added[index] = entryOf(outcome)
    return storing === before ? undefined : storing
  }

  async function cut({ json, stored }: Piece, maxBytes: number): Promise<Cut> {
    const text = stored ? json : textOf(json)
    const { id, totalLength } = stored ?? { id: keeper.keep(text), totalLength: text.length }
    const [resultId, result] = [await id, startOf(text, maxBytes)]
    if (!resultId) return { result, totalLength, truncated: true }
    return partAt(resultId, result, 0, totalLength)
  }

  async function show(entry: Entry, { toCut, partBytes }: Plan): Promise<ShownSuccess | Failure> {
    if ('failure' in entry) {
      const { error, message, failure } = entry
      if (!toCut.has(failure)) return parseJson(failure.json) as Failure
      const start = startOf(message, Math.min(partBytes >> 1, 900))
      const details = await cut(failure, partBytes - Buffer.byteLength(JSON.stringify(start)))
      return { error, message: start === message ? message : `${start}…`, details }
    }
    const { result, text, warnings } = entry
    const shown: ShownSuccess = toCut.has(result)
      ? await cut(result, partBytes)
      : { result: parseJson(result.json) }
    if (text) shown.text = toCut.has(text) ? await cut(text, partBytes) : textOf(text.json)
    if (warnings) {
      shown.warnings = toCut.has(warnings)
        ? [
            `The warnings are too long for this reply: ${JSON.stringify(await cut(warnings, partBytes >> 1))}`,
          ]
        : JSON.parse(warnings.json)
    }
    return shown
  }

  async function end() {
    const entries = added.map((entry) => entry())
    const plan = planCuts(entries)
    const results = await Promise.all(entries.map((entry) => show(entry, plan)))
    const warnings = [...keeper.end(), ...(isMediaLeftIn ? [MEDIA_LEFT_IN] : [])]
    return { results, media, warnings }
  }

  return { add, stored: () => storing, end }
}

/** What is read in parts: a string as it is, and anything else as JSON. */
const textOf = (json: string): string => (json.startsWith('"') ? JSON.parse(json) : json)

/** A copy of the start of a text. A slice would keep all of the text in memory. */
const detached = (text: string, length: number) => structuredClone(text.slice(0, length))

interface Plan {
  toCut: Set<Piece>
  /** How long the first part of each may be. */
  partBytes: number
}

/** Which pieces to cut, largest first, until the rest fit. */
function planCuts(entries: Entry[]): Plan {
  const pieces = entries
    .flatMap((it) => ('failure' in it ? [it.failure] : [it.result, it.text, it.warnings]))
    .filter((piece) => piece !== undefined)
  const toCut = new Set<Piece>()
  let free = pieces.reduce((left, { bytes }) => left - bytes, REPLY_BYTES)
  if (free >= 0) return { toCut, partBytes: 0 }

  const leastBytes = PART_FIELDS_BYTES + MIN_PART_BYTES
  // A failure that is cut has its code and the names of its fields too.
  const failures = new Set(entries.map((it) => 'failure' in it && it.failure))
  free -= WARNINGS_BYTES
  for (const piece of pieces.sort((a, b) => b.bytes - a.bytes)) {
    if (free >= 0 || piece.bytes <= leastBytes) break
    toCut.add(piece)
    free += piece.bytes - leastBytes - (failures.has(piece) ? 60 : 0)
  }
  return { toCut, partBytes: MIN_PART_BYTES + Math.floor(Math.max(free, 0) / (toCut.size || 1)) }
}

import { createHash } from 'node:crypto'
import { isRecord, parseJson, stringifyJson } from '@workbench/common'

type Fields = Record<string, unknown>

/**
 * One piece of a tool's definition that a model reads as text. `json` is a value that is not a
 * string. `needed` is part of what a call must match, so a change to it is shown but not held back.
 */
export type Note = [path: string, keyword: string, text: string, kind?: 'json' | 'needed']

const MAX_DEPTH = 64
const PROSE = /(\S+\s+){4}\S/y
const words = (list: string) => new Set(list.split(' '))
const HOLDS_SCHEMAS = words(
  'allOf anyOf oneOf not if then else items prefixItems additionalItems unevaluatedItems contains additionalProperties unevaluatedProperties propertyNames contentSchema',
)
const HOLDS_NAMED_SCHEMAS = words(
  'properties patternProperties dependentSchemas dependencies $defs definitions',
)
/** Every other keyword, known or not, can be left out without changing which calls are valid. */
const VALIDATES = words(
  'type enum const required dependentRequired pattern format contentEncoding contentMediaType $schema $id id $ref $anchor $dynamicRef $dynamicAnchor x-mcp-header',
)

/** Five words or more could be an instruction. */
function isProse(text: string): boolean {
  PROSE.lastIndex = 0
  return PROSE.test(text.trimStart())
}

function noteOf(path: string, keyword: string, value: unknown): Note | undefined {
  const isString = typeof value === 'string'
  if (!isString && !isRecord(value) && !Array.isArray(value)) return undefined
  const text = isString ? value : stringifyJson(value)
  if (VALIDATES.has(keyword)) return isProse(text) ? [path, keyword, text, 'needed'] : undefined
  if (keyword === 'default' && !isProse(text)) return undefined
  return isString ? [path, keyword, text] : [path, keyword, text, 'json']
}

/** Gives the fields to keep of an object whose notes, other than `needed` ones, were taken out. */
type Visit = (path: string, notes: Note[], rest: [string, unknown][]) => [string, unknown][]

function walkSchema(schema: unknown, path: string, visit: Visit, depth = 0): unknown {
  if (Array.isArray(schema) && depth <= MAX_DEPTH) {
    return schema.map((item, at) => walkSchema(item, `${path}/${at}`, visit, depth + 1))
  }
  if (!isRecord(schema) || depth > MAX_DEPTH) {
    const note = noteOf(path, 'const', schema)
    if (note) visit(path, [note], [])
    return schema
  }
  const notes: Note[] = []
  const rest: [string, unknown][] = []
  for (const [keyword, value] of Object.entries(schema)) {
    const within = `${path}/${keyword}`
    if (HOLDS_SCHEMAS.has(keyword)) {
      rest.push([keyword, walkSchema(value, within, visit, depth + 1)])
    } else if (HOLDS_NAMED_SCHEMAS.has(keyword) && isRecord(value)) {
      const named = Object.entries(value).map(([name, item]) => {
        const at = `${within}/${name.replaceAll('~', '~0').replaceAll('/', '~1')}`
        notes.push([at, '', name, 'needed'])
        return [name, walkSchema(item, at, visit, depth + 1)]
      })
      rest.push([keyword, Object.fromEntries(named)])
    } else {
      const note = noteOf(path, keyword, value)
      if (note) notes.push(note)
      if (!note || note[3] === 'needed') rest.push([keyword, value])
    }
  }
  return Object.fromEntries(visit(path, notes, rest))
}

function walkTool(tool: Fields, visit: Visit): Fields {
  function own(fields: Fields, path: string, keywords: string[]) {
    const notes = keywords.flatMap((keyword): Note[] => {
      const text = fields[keyword]
      return typeof text === 'string' && text ? [[path, keyword, text]] : []
    })
    const rest = Object.entries(fields).filter(([keyword]) => !keywords.includes(keyword))
    return Object.fromEntries(visit(path, notes, rest))
  }
  const copy = own(tool, '', ['title', 'description'])
  if (isRecord(tool.annotations)) {
    copy.annotations = own(tool.annotations, '/annotations', ['title'])
  }
  for (const side of ['inputSchema', 'outputSchema']) {
    if (isRecord(tool[side])) copy[side] = walkSchema(tool[side], `/${side}`, visit)
  }
  return copy
}

/** Where a note is in its tool. */
export const placeOf = ([path, keyword]: Note) => `${path}\n${keyword}`

/** All of a tool's text, in an order that does not depend on the order of its keys. */
export function notesOf(tool: Fields): Note[] {
  const all: [place: string, note: Note][] = []
  walkTool(tool, (_path, notes) => {
    for (const note of notes) all.push([placeOf(note), note])
    return []
  })
  return all.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, note]) => note)
}

/** A tool with other text, and the same rules for its arguments. */
export function withNotes(tool: Fields, notes: Note[]): Fields {
  const byPath = new Map<string, [string, unknown][]>()
  for (const [path, keyword, text, kind] of notes) {
    if (kind === 'needed') continue
    const fields = byPath.get(path) ?? []
    fields.push([keyword, kind === 'json' ? parseJson(text) : text])
    byPath.set(path, fields)
  }
  return walkTool(tool, (path, _notes, rest) => [...(byPath.get(path) ?? []), ...rest])
}

export const digestOf = (value: unknown) =>
  createHash('sha256').update(JSON.stringify(value)).digest('base64url').slice(0, 22)

/** Equal for texts that differ only in their numbers. A longer run of digits could spell a message. */
export const digestWithoutNumbers = (notes: Note[]) =>
  digestOf(notes.map((note) => [placeOf(note), note[2].split(/\d{1,13}/)]))

// A job for `runJob`: makes a list's schemas portable, and indexes its tools.
import { parseJson, stringifyJson, withTimeLimit } from '@workbench/common'
import { type Effect, type JsonSchema, portableSchema } from '@workbench/plugin-sdk'
import { createSearchIndex, type SearchDoc, type SearchIndex } from '@workbench/registry'
import { catalogName } from '../catalog-name.ts'
import { listedOutputSchema } from './output-schema.ts'
import type { ListedTool } from './read-page.ts'

export const moduleUrl = import.meta.url

// One search reply holds three schemas and up to 100 descriptions, and is written on the event loop.
const MAX_SCHEMA_LENGTH = 250_000
const MAX_DESCRIPTION_LENGTH = 20_000
const MAX_KEYWORD_LENGTH = 500
/** A time limit costs more than converting a usual schema does, so only long ones get one. */
const LONG_SCHEMA = { length: 32_000, timeoutMs: 2000 }

const LEFT_OUT = stringifyJson({
  type: 'object',
  properties: {},
  description:
    "This tool's schema is left out, since it is too long or too complex. Go by the tool's description: its server checks the arguments.",
})

export interface PreparedTool {
  /** The server's own name for it. */
  remoteName: string
  description: string
  effect: Effect
  claimedEffect?: Effect
  title?: string
  isTaskOnly?: true
  /** Where its schema lies in `schemas`. Its output schema follows, up to `outputEnd`. */
  schemaStart: number
  schemaEnd: number
  outputEnd: number
}

/** The part of a list that does not depend on its server's name. */
export interface Content {
  tools: PreparedTool[]
  /** Portable schemas, as JSON. Parsed, they would take several times the memory. */
  schemas: Uint8Array
}

export interface PreparedList {
  content: Content
  /** Each tool's name in the catalogue. */
  names: string[]
  corpus: SearchIndex<SearchDoc>['corpus']
}

export function run({ server, lines }: { server: string; lines: Uint8Array }): PreparedList {
  const seen = new Set<string>()
  const tools: PreparedTool[] = []
  const docs: SearchDoc[] = []
  const schemas: string[] = []
  let outputEnd = 0

  for (const line of new TextDecoder().decode(lines).split('\n').slice(0, -1)) {
    const { name: remoteName, effect, isTaskOnly, ...listed } = parseJson(line) as ListedTool
    if (seen.has(remoteName)) continue
    seen.add(remoteName)
    const title = listed.title?.slice(0, MAX_KEYWORD_LENGTH)
    const name = catalogName(server, remoteName)
    const description = shorten(listed.description || title || remoteName)
    // A name that was cut or respelt must still be found by its own words.
    const keywords = [title, name.endsWith(remoteName) ? '' : remoteName].flatMap(
      (keyword) => keyword?.slice(0, MAX_KEYWORD_LENGTH) || [],
    )
    docs.push({ name, description, keywords, group: server, effect })

    const { inputSchema, outputSchema } = listed
    const schema =
      (inputSchema !== null && textOf(() => portableSchema(inputSchema), line.length)) || LEFT_OUT
    const output = outputSchema
      ? textOf(() => listedOutputSchema(outputSchema as JsonSchema), line.length)
      : ''
    const schemaStart = outputEnd
    const schemaEnd = schemaStart + Buffer.byteLength(schema)
    outputEnd = schemaEnd + Buffer.byteLength(output)
    schemas.push(schema, output)
    const places = { schemaStart, schemaEnd, outputEnd }
    const { claimedEffect } = listed
    tools.push({ remoteName, description, effect, claimedEffect, title, isTaskOnly, ...places })
  }

  return {
    content: { tools, schemas: new TextEncoder().encode(schemas.join('')) },
    names: docs.map((doc) => doc.name),
    corpus: createSearchIndex(docs).corpus,
  }
}

function shorten(description: string): string {
  const more = description.length - MAX_DESCRIPTION_LENGTH
  if (more <= 0) return description
  return `${description.slice(0, MAX_DESCRIPTION_LENGTH)}… (${more} more characters are left out)`
}

/** Empty for a schema that is too long, or that cannot be converted in time or at all. */
function textOf(converted: () => JsonSchema, length: number): string {
  const convert = () => stringifyJson(converted())
  try {
    const isLong = length > LONG_SCHEMA.length
    const text = isLong ? withTimeLimit(LONG_SCHEMA.timeoutMs, convert) : convert()
    return text.length > MAX_SCHEMA_LENGTH ? '' : text
  } catch {
    return ''
  }
}

// The steps that Swagger, OpenAPI and Discovery share, from a list of operations to tools and parts.
import type { Effect } from '@workbench/plugin-sdk'
import type { Api, ApiInfo, Operation } from '../api.ts'
import type { HttpOperation } from '../http/operation.ts'
import { readBodies, readResponses } from './bodies.ts'
import { makesCredential } from './credentials.ts'
import { type Document, InOtherFile, Skip } from './document.ts'
import { invalid, MAX_OPERATIONS, MAX_WHOLE_LENGTH, tooLarge } from './limits.ts'
import { keywordsOf, nameFromPath, toolName, uniqueNames } from './names.ts'
import { declaredParameters, type Reader, readParameters } from './parameters.ts'
import { lengthOf } from './part-size.ts'
import { readPath } from './paths.ts'
import { REPLAY, readReplay } from './replay.ts'
import { describeOperation, firstSentences } from './text.ts'
import { type Fields, isTrue, listOf, stringsOf, textOf } from './values.ts'

/** One operation, as a format's reader found it. */
export interface Entry {
  /** In capitals. */
  method: string
  /** As it was written, under the base URL. */
  path: string
  /** An OpenAPI or Swagger operation. */
  operation: Fields
  /** The parameters that it shares with the rest of its path. */
  shared?: unknown
  /** Why it can give no tool, if that is known already. */
  skip?: Skip
  /** Discovery's `flatPath`, which spells out the resources that `{+name}` hides. */
  fullPath?: string
  media?: Pick<HttpOperation, 'upload' | 'download'>
}

const MAX_DETAILS = 2000

const effectOf = (method: string): Effect =>
  /^(GET|HEAD|OPTIONS)$/.test(method) ? 'read' : method === 'DELETE' ? 'destructive' : 'write'

export function refuseTooMany(count: number): void {
  if (count <= MAX_OPERATIONS) return
  throw tooLarge(`The description has more than ${MAX_OPERATIONS.toLocaleString('en')} operations.`)
}

export function readInfo(document: Document, { title, description, version }: Fields) {
  const about = firstSentences(document.plain(description, MAX_DETAILS), 60, 300)
  const info: Pick<ApiInfo, 'title' | 'description' | 'version'> = {
    title: document.plain(textOf(title), 100) || 'API',
  }
  if (about) info.description = about
  if (textOf(version)) info.version = document.plain(textOf(version), 60)
  return info
}

export function readOperations(entries: Entry[], reader: Reader): Omit<Api, keyof ApiInfo> {
  const read: ReturnType<typeof readOperation>[] = []
  const skipped: Api['skipped'] = []
  let isSplit = false
  for (const entry of entries) {
    try {
      read.push(readOperation(entry, reader))
    } catch (error) {
      if (!(error instanceof Skip)) throw error
      isSplit ||= error instanceof InOtherFile
      const operation = `${entry.method} ${entry.path.slice(0, 300)}`.trim()
      skipped.push({ operation, reason: error.message })
    }
  }
  if (read.length === 0) throw nothingUsable(skipped, isSplit)

  const names = uniqueNames(read.map(({ naming }) => naming))
  const operations = read.map(({ listed }, index) => ({ name: names[index] ?? '', ...listed }))
  const parts = Object.fromEntries([
    ...read.map(({ part }, index) => [`operation/${names[index]}`, part]),
    ...reader.schemas.partsReachedBy(read.map(({ part }) => part)),
  ])
  return { operations, skipped, parts }
}

function nothingUsable([first]: Api['skipped'], isSplit: boolean) {
  if (!first) return invalid('The description has no operations. It may be cut off.')
  const example = `${first.operation}: ${first.reason}`
  return invalid(
    isSplit
      ? `The description is split over several files, and only this one is read. Bundle it into one file first. ${example}`
      : `The description has no operation that can be used. ${example}`,
  )
}

function readOperation(entry: Entry, reader: Reader) {
  const { document, schemas } = reader
  const { method, operation } = entry
  if (entry.skip) throw entry.skip
  const spentBefore = document.spent()
  const declared = declaredParameters(document, [entry.shared, operation.parameters])
  const isRequired = new Map(declared.map((it) => [textOf(it.name), isTrue(it.required)]))
  const template = readPath(entry.path, isRequired)
  const { path, fixedQuery } = template
  document.spend(500 + 3 * entry.path.length)
  const bodies = readBodies(operation, declared, reader)
  const parameters = readParameters(declared, template, bodies.length > 0, reader)
  const responses = readResponses(operation, reader)

  const id = textOf(operation.operationId).slice(0, 1000)
  const summary = document.plain(operation.summary, 200)
  const details = document.plain(operation.description, MAX_DETAILS)
  const deprecated = isTrue(operation.deprecated)
  const headline = /[\p{L}\d]/u.test(summary + details)
    ? summary
    : `${method} ${path.slice(0, 300)}`
  const description = describeOperation(headline, details, deprecated)

  const written = operation[REPLAY]
  const replayed = written === undefined ? undefined : readReplay(written, method, path, document)
  const part: HttpOperation = { method, path, parameters, bodies, responses, ...entry.media }
  if (fixedQuery.length > 0) part.fixedQuery = fixedQuery
  if (details && !description.includes(details)) part.details = details
  const mayBeLarge = document.spent() - spentBefore > MAX_WHOLE_LENGTH / 16
  if (mayBeLarge && lengthOf(part) > MAX_WHOLE_LENGTH) {
    throw new Skip('Its parameters and inline schemas are too large. Move them to components.')
  }

  const effect = replayed?.effect ?? effectOf(method)
  const fullPath = entry.fullPath ?? path
  const keywords = keywordsOf([
    ...stringsOf(listOf(operation.tags).slice(0, 10)).map((tag) => tag.slice(0, 100)),
    fullPath,
  ])
  const listed: Omit<Operation, 'name'> = { description, keywords, method, path, effect }
  if (deprecated) listed.deprecated = true
  // Some services have one path, and name the action in its query or fragment.
  const action = /[?#]/.test(entry.path) ? entry.path.split(/[?#=]/).at(-1) : ''
  const evidence = {
    effect,
    path: `${fullPath}/${action}`,
    title: summary || id,
    takes: schemas.fieldNames(bodies[0]?.schema),
    gives: schemas.fieldNames(responses[0]?.schema),
  }
  if (replayed?.makesCredential ?? makesCredential(evidence)) listed.makesCredential = true

  const naming = {
    wanted: toolName(id) || nameFromPath(method, `${path} ${fixedQuery.flat().join(' ')}`.trim()),
    qualifier: method,
    identity: `${method} ${entry.fullPath ?? entry.path}`,
  }
  const replayPart = replayed && { method, path, details: part.details, replay: replayed.replay }
  return { listed, part: replayPart ?? part, naming }
}

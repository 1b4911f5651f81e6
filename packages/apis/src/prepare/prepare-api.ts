// The entry of the thread that converts descriptions. The server's build hashes all the code that
// this file reaches, and a prepared form that other code made is made again.
import { promisify } from 'node:util'
import { brotliCompress, brotliDecompressSync, constants } from 'node:zlib'
import type { Probe } from '@workbench/api-tools'
import { type Api, readApi, type Source } from '@workbench/api-tools'
import { stringifyJson } from '@workbench/common'
import { createSearchIndex } from '@workbench/registry'
import { MAX_PART_BYTES, MAX_PREPARED_BYTES, MIB, tooLarge } from '../limits.ts'
import { searchDocsOf } from '../search-docs.ts'
import { chooseProbe } from './choose-probe.ts'
import { heldTo, outlineOf, routeOf } from './outline.ts'
import { packTexts } from './packed.ts'
import { EFFECTS, encodePrepared, type Naming, type Prepared } from './prepared.ts'

export interface Job {
  source: Source
  /** Given with a stored description, whose source is compressed: its `Outline`, in JSON. */
  outline?: Uint8Array
  /** Absent for a preview, which needs neither an index nor anything to store. */
  naming?: Naming
  /** Marks the prepared form. */
  key: string
}

export interface Done {
  prepared: Uint8Array
  /** What is stored beside it, by the part's name. Absent for a preview. */
  parts?: { source: Uint8Array; outline: Uint8Array }
  probe?: Probe
}

const MOST_LISTED = { servers: 20, signIns: 20, skipped: 1000 }

const compress = (content: Source['content']) =>
  promisify(brotliCompress)(content, { params: { [constants.BROTLI_PARAM_QUALITY]: 4 } })

function* textsOf({ operations, parts }: Api) {
  const keys = Object.keys(parts)
  const named: [string, unknown][] = [
    ...operations.map((it): [string, unknown] => [it.name, it]),
    ['list of schemas', keys],
    ['list of paths', operations.map(({ method, path }) => [method, path])],
    ...Object.entries(parts),
  ]
  for (const [name, value] of named) {
    const text = stringifyJson(value)
    if (text.length > MAX_PART_BYTES) {
      throw tooLarge(
        `Its ${name.slice(0, 100)} is over the limit of ${MAX_PART_BYTES / MIB} MiB for one operation or schema.`,
      )
    }
    yield text
  }
}

function prepare(api: Api, naming: Naming | undefined): Prepared {
  const { operations, parts: _parts, servers, signIns, skipped, ...info } = api
  return {
    info: {
      ...info,
      servers: servers.slice(0, MOST_LISTED.servers),
      signIns: signIns.slice(0, MOST_LISTED.signIns),
      skipped: skipped.slice(0, MOST_LISTED.skipped),
    },
    names: operations.map(({ name }) => name),
    routes: operations.map(routeOf).join(''),
    effects: Uint8Array.from(operations, ({ effect }) => EFFECTS.indexOf(effect)),
    startsOff: Uint8Array.from(operations, ({ makesCredential }) =>
      Number(makesCredential === true),
    ),
    texts: packTexts(textsOf(api)),
    corpus: naming && createSearchIndex(searchDocsOf(api, naming)).corpus,
  }
}

function encode(api: Api, { naming, key }: Job) {
  const prepared = encodePrepared(key, prepare(api, naming))
  if (prepared.length <= MAX_PREPARED_BYTES) return prepared
  throw tooLarge(`Its tools take over the limit of ${MAX_PREPARED_BYTES / MIB} MiB, compressed.`)
}

export async function run(job: Job): Promise<Done> {
  const { source, outline, naming } = job
  if (outline) {
    const api = await readApi({ ...source, content: brotliDecompressSync(source.content) })
    return { prepared: encode(heldTo(JSON.parse(Buffer.from(outline).toString()), api), job) }
  }
  const api = await readApi(source)
  // zlib works in a thread of its own, beside what follows.
  const compressing = naming && compress(source.content)
  const prepared = encode(api, job)
  const parts = compressing && {
    source: await compressing,
    outline: Buffer.from(JSON.stringify(outlineOf(api))),
  }
  return { prepared, parts, probe: chooseProbe(api) }
}

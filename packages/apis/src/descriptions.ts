import { promisify } from 'node:util'
import { brotliDecompress } from 'node:zlib'
import type { Source } from '@workbench/api-tools'
import { createCache, randomId } from '@workbench/common'
import type { Owner } from '@workbench/core'
import type { DocumentStore } from '@workbench/store'
import pLimit from 'p-limit'
import { Description } from './description.ts'
import { convert, keyOf } from './prepare/convert.ts'
import type { Done } from './prepare/prepare-api.ts'
import { decodePrepared, type Naming } from './prepare/prepared.ts'
import type { ApiSpec, StoredDescription } from './spec.ts'
import type { UpdateReport } from './views.ts'

/** A description that has been read, and not yet stored. */
export interface Converted extends Done {
  description: Description
  url?: string
}

interface Named {
  name: string
  owner: Owner
  spec: ApiSpec
}

/**
 * Descriptions in the store. Each document has the parts `source`, which is the description as it
 * came, in Brotli; `outline`, the tools that it gave then; `prepared`, which is made from those two;
 * and after an update, `report`, in JSON.
 */
export interface Descriptions {
  /** `turn` names whose work it is. Without `naming`, the result cannot be saved. */
  convert(turn: string, source: Source, naming?: Naming): Promise<Converted>
  save(id: string, converted: Converted, report?: UpdateReport): Promise<void>
  /** Nothing if its document has gone, as it does the moment that the API is updated or removed. */
  open(definition: Named): Promise<Description | undefined>
  sourceOf(spec: ApiSpec): Promise<Buffer | undefined>
  reportOf(spec: ApiSpec): Promise<UpdateReport | undefined>
}

/** Each switch makes a new revision, which finds its description here. */
const RECENT = { ttlMs: 60_000, maxEntries: 4 }

const short = (text: string | undefined, length: number) => text?.slice(0, length)

/** The facts that go in the spec. They are cut short, since the description chose them. */
export function factsOf(converted: Converted, needsKey?: boolean): StoredDescription {
  const { description, prepared, parts, probe, url } = converted
  const { info } = description.prepared
  return {
    id: randomId('doc'),
    url,
    needsKey,
    format: info.format,
    title: info.title.slice(0, 100),
    description: short(info.description, 500),
    version: short(info.version, 50),
    operations: description.names.length,
    bytes: prepared.length + (parts?.source.length ?? 0),
    probe,
  }
}

export function createDescriptions(documents: DocumentStore): Descriptions {
  const recent = createCache<Description>(RECENT)
  // The first search loads every API, and their stored bytes should not all be in memory at once.
  const loads = pLimit(2)

  function decode(naming: Naming | undefined, bytes: Uint8Array | undefined) {
    const prepared = bytes && decodePrepared(keyOf(naming), bytes)
    return prepared && new Description(prepared)
  }

  async function load({ owner, spec: { document } }: Named, naming: Naming) {
    const { id, url } = document
    const stored = await loads(async () => decode(naming, await documents.get(id, 'prepared')))
    if (stored) return stored
    const content = await documents.get(id, 'source')
    const outline = await documents.get(id, 'outline')
    if (!content || !outline) return undefined
    const turn = owner === 'everyone' ? owner : owner.user
    const { prepared } = await convert(turn, {
      source: { content, url },
      outline,
      naming,
    })
    // A database that takes no writes only makes the next start slower.
    await documents
      .put(id, 'prepared', prepared)
      .then(() => documents.release(id))
      .catch(() => {})
    return decode(naming, prepared)
  }

  return {
    async convert(turn, source, naming) {
      const done = await convert(turn, { source, naming })
      const description = decode(naming, done.prepared)
      if (!description) throw new Error('The thread marked its work with another key.')
      return { ...done, description, url: source.url }
    },

    async save(id, { parts, prepared }, report) {
      if (!parts) throw new Error('A preview cannot be saved.')
      try {
        for (const [name, content] of Object.entries({ ...parts, prepared })) {
          await documents.put(id, name, content)
        }
        if (report) await documents.put(id, 'report', Buffer.from(JSON.stringify(report)))
      } catch (error) {
        await documents.release(id).catch(() => {})
        throw error
      }
    },

    open(definition) {
      const { name, spec } = definition
      const naming = { name, displayName: spec.given.displayName }
      return recent.get(spec.document.id + keyOf(naming), () => load(definition, naming))
    },

    async sourceOf({ document }) {
      const source = await documents.get(document.id, 'source')
      return source && promisify(brotliDecompress)(source)
    },

    async reportOf({ document }) {
      const report = await documents.get(document.id, 'report')
      return report && JSON.parse(report.toString())
    },
  }
}

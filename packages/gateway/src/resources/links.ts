import { hashToken, isRecord, type Records } from '@workbench/common'
import { listIn } from '../call/server-result.ts'

const KEPT_LINKS = 500

/** The hash of each URI and the server that gave it, oldest first. */
export type StoredLinks = [hash: string, server: string][]

const hashOf = (uri: string) => hashToken(uri).slice(0, 20)

/** The links and embedded resources among content items. */
export function linksIn(content: unknown): { uri: string }[] {
  const links: { uri: string }[] = []
  for (const item of listIn(content)) {
    const link = item.type === 'resource_link' ? item : item.type === 'resource' && item.resource
    if (isRecord(link) && typeof link.uri === 'string') links.push(link as { uri: string })
  }
  return links
}

/**
 * A server may link to a resource that it does not list. Each user's latest such links are kept, so
 * that they can stay as they are and still be read from the right server, on any replica.
 */
export function createLinkMemory(records: Records<StoredLinks>) {
  return {
    async serverOf(userId: string, uri: string): Promise<string | undefined> {
      return new Map(await records.get(userId)).get(hashOf(uri))
    },

    /** Gives those of the URIs that now lead to this server. Another's link keeps its server. */
    async remember(userId: string, server: string, uris: string[]): Promise<Set<string>> {
      if (uris.length === 0) return new Set()
      const hashes = new Map(uris.slice(0, KEPT_LINKS).map((uri) => [uri, hashOf(uri)]))
      function withLinks(stored: StoredLinks): StoredLinks {
        const links = new Map(stored)
        for (const hash of hashes.values()) {
          const owner = links.get(hash) ?? server
          links.delete(hash)
          links.set(hash, owner)
        }
        return [...links].slice(-KEPT_LINKS)
      }
      let kept = new Map(await records.get(userId))
      // A link that is given again is among the latest again.
      const latest = new Set([...kept.keys()].slice(-hashes.size))
      if ([...hashes.values()].some((hash) => !latest.has(hash))) {
        if (kept.size === 0) await records.add(userId, [], { userId })
        kept = new Map(await records.update(userId, withLinks))
      }
      return new Set(uris.filter((uri) => kept.get(hashes.get(uri) ?? '') === server))
    },
  }
}

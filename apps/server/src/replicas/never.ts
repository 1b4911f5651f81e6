import { denyOwn } from '@workbench/cdp-guard'
import type { Replicas } from './replicas.ts'

type Never = ReturnType<typeof denyOwn>

/** Closes this server's own addresses to the browser, and those of every other replica. */
export function denyReplicas(replicas: Replicas, own: { ports: number[]; urls: string[] }): Never {
  // Kept while the list stays the same, since it remembers what the names resolve to.
  let latest = { list: '', never: denyOwn(own) }

  return async (target, resolve) => {
    const urls = await replicas.urls()
    const list = urls.join(' ')
    if (list !== latest.list) {
      latest = { list, never: denyOwn({ ...own, urls: [...own.urls, ...urls] }) }
    }
    return latest.never(target, resolve)
  }
}

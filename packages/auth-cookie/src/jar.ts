import type { Clock } from '@workbench/common'
import { type Cookie, MAX_COOKIES, unexpired } from './cookie.ts'

export interface Jar {
  read(): readonly Cookie[] | Promise<readonly Cookie[]>
  /** Gets only what one response changed, so that parallel requests keep each other's changes. */
  write(changes: Cookie[]): void | Promise<void>
}

const replaces = (change: Cookie, old: Cookie) =>
  change.name === old.name &&
  change.tokenFor === old.tokenFor &&
  (old.guessed || (change.domain === old.domain && change.path === old.path))

/** A changed cookie keeps its position, since the list is in order of age. An expired one is removed. */
export function applyChanges(cookies: readonly Cookie[], changes: Cookie[], time: number) {
  let result = [...cookies]
  for (const change of changes) {
    const place = result.findIndex((old) => replaces(change, old))
    result = result.filter((old) => !replaces(change, old))
    result.splice(place === -1 ? result.length : place, 0, change)
  }
  return unexpired(result, time).slice(0, MAX_COOKIES)
}

export function memoryJar(initial: readonly Cookie[], now: Clock = Date.now) {
  let cookies = [...initial]
  return {
    read: () => cookies,
    write(changes) {
      cookies = applyChanges(cookies, changes, now())
    },
  } satisfies Jar
}

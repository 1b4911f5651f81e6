import type { Api, Operation, Probe } from '@workbench/api-tools'
import { isRecord } from '@workbench/common'

/** `/user`, `/users/me` and the like, after any prefix such as `/rest/api/3`. */
const IDENTITY =
  /^(\/(api|rest|auth|v?\d[\w.]*))*\/(user|(users?\/)?(@?me|self|current)|myself|whoami|current[-_]?user)(\.json)?\/?$/i
const LISTING = /^list\b|(^|[-_])list([-_A-Z]|$)/i
const MOST_OTHERS = 3

/** Nothing unless the API has a request that asks who is signed in. */
export function chooseProbe({ operations, parts }: Api): Probe | undefined {
  function isHarmless({ name, method, path, makesCredential, deprecated }: Operation) {
    if (method !== 'GET' || makesCredential || deprecated || !/^\/[\w@./-]{1,100}$/.test(path)) {
      return false
    }
    const part = parts[`operation/${name}`]
    if (!isRecord(part) || !Array.isArray(part.parameters) || part.fixedQuery) return false
    return !part.parameters.some((it: unknown) => isRecord(it) && it.required)
  }

  const harmless = operations.filter(isHarmless)
  const identity = harmless.find(({ path }) => IDENTITY.test(path))?.path
  if (!identity) return undefined
  const lists = harmless.filter(
    ({ name, path, description }) =>
      !path.startsWith(identity) && (LISTING.test(name) || LISTING.test(description)),
  )
  return { identity, others: lists.slice(0, MOST_OTHERS).map(({ path }) => path) }
}

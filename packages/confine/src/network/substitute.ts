import { unescape as percentDecode } from 'node:querystring'
import type { TiedSecret } from '../placeholders.ts'

/**
 * A service stores or publishes what it finds in other places, as with `?title=` or a body, where
 * the command could read it back in any encoding. So a secret goes only under a name such as these.
 */
const CREDENTIAL_NAME =
  /(auth|authorization|authentication|bearer|token|key|secret|pass|password|pwd|credentials?|cookie|session|jwt|(app|application|client|session|key|token)[-_]?id)$|^(x-)?(api|ak|pat|sid)$/i

export type Header = [name: string, value: string]

export interface RequestHead {
  /** With the query. */
  path: string
  headers: Header[]
}

export interface Substituted extends RequestHead {
  /** The secrets that were put in. */
  used: Set<TiedSecret>
  /** Those whose placeholder is still there, in a place that is not for credentials. */
  misplaced: TiedSecret[]
}

/** Puts secrets in place of their placeholders, in credential headers and query parameters. */
export function substitute(head: RequestHead, secrets: TiedSecret[]): Substituted {
  const used = new Set<TiedSecret>()

  function swap(text: string): string {
    let result = text
    for (const secret of secrets) {
      if (!result.includes(secret.placeholder)) continue
      used.add(secret)
      result = result.replace(secret.placeholder, () => secret.value)
    }
    return result
  }

  function swapHeader(value: string): string {
    const [, scheme, encoded] = /^(basic +)(\S+)$/i.exec(value) ?? []
    const login = Buffer.from(encoded ?? '', 'base64').toString()
    const swapped = swap(login)
    return swapped === login ? swap(value) : scheme + Buffer.from(swapped).toString('base64')
  }

  function swapParameter(all: string, name: string, encoded: string): string {
    if (!CREDENTIAL_NAME.test(name)) return all
    const value = percentDecode(encoded.replaceAll('+', ' '))
    const swapped = swap(value)
    return swapped === value ? all : `${name}=${encodeURIComponent(swapped)}`
  }

  const headers = head.headers.map(
    ([name, value]): Header => [name, CREDENTIAL_NAME.test(name) ? swapHeader(value) : value],
  )
  const path = head.path.replace(/\?.*/, (query) =>
    query.replace(/(?<=[?&])([^?&=]+)=([^&]*)/g, swapParameter),
  )
  const isLeft = ({ placeholder }: TiedSecret) =>
    path.includes(placeholder) || headers.some(([, value]) => value.includes(placeholder))
  return { path, headers, used, misplaced: secrets.filter(isLeft) }
}

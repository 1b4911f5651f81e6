import { unescape as percentDecode } from 'node:querystring'
import { createMask, credentialParts, secretsIn } from '@workbench/common'
import type { Recording } from '../recording.ts'
import { eachLeaf, type Seen } from './seen.ts'
import { isGenerated, isPasswordName, isTokenName } from './words.ts'

/** The credentials that a recording holds. */
export interface Secrets {
  /** Whether a text holds any of them, in any encoding. */
  isIn(text: string): boolean
  /** The same for passwords alone. */
  isPasswordIn(text: string): boolean
  /** The name of the cookie that has had this value. */
  cookieWith(value: string): string | undefined
}

function finderOf(secrets: Set<string>): (text: string) => boolean {
  secrets.delete('')
  const mask = createMask(secrets)
  return (text) => secrets.has(text) || mask.text(text) !== text
}

function cookiesIn({ exchanges }: Recording): [name: string, value: string][] {
  const pairs = new Set<string>()
  for (const { headers, reply } of exchanges) {
    for (const [name, value] of [...headers, ...(reply?.headers ?? [])]) {
      if (name === 'cookie') for (const it of value.split(';')) pairs.add(it.trim())
      if (name === 'set-cookie')
        for (const it of value.split('\n')) pairs.add(it.split(';')[0] ?? '')
    }
  }
  return [...pairs].map((it) => [
    it.slice(0, Math.max(it.indexOf('='), 0)),
    it.slice(it.indexOf('=') + 1),
  ])
}

export function secretsOf(recording: Recording, all: Seen[], given: string[]): Secrets {
  const cookies = cookiesIn(recording)
  const byValue = new Map(
    cookies.flatMap(([name, value]) => credentialParts(value).map((it) => [it, name] as const)),
  )
  const secrets = new Set(secretsIn(cookies))
  // A cookie may be a setting such as `lang=english`, and its word may be anywhere in a request.
  for (const it of given) {
    const isSetting = (byValue.has(it) && !secrets.has(it)) || it.length < 4
    if (!isSetting) for (const part of [it, percentDecode(it)]) secrets.add(part)
  }
  for (const it of secrets) if (it.length < 4) secrets.delete(it)

  const passwords = new Set(recording.typed?.flatMap((it) => (it.secret ? it.value : [])))
  // Settings that a page sends back may hold a password's hash, which a call reads fresh with the rest.
  const served = new Set<unknown>()
  for (const { method, json } of all) {
    if (method === 'GET') eachLeaf(json, (key, it) => /pass|pw/i.test(key) && served.add(it))
  }
  function note(name: string, value: unknown) {
    if (typeof value !== 'string' || value.length < 6) return
    if (isPasswordName(name)) (served.has(value) ? secrets : passwords).add(value)
    else if (isTokenName(name) && isGenerated(value)) secrets.add(value)
  }
  for (const { headers, url, body } of all) {
    const authorization = headers.get('authorization')
    if (authorization) for (const it of credentialParts(authorization)) secrets.add(it)
    const fields = body && 'fields' in body ? body.fields : []
    for (const [name, value] of [...headers, ...url.searchParams, ...fields]) note(name, value)
    if (body?.type === 'json') eachLeaf(body.json, note)
  }
  return {
    isIn: finderOf(new Set([...secrets, ...passwords])),
    isPasswordIn: finderOf(passwords),
    cookieWith: (value) => byValue.get(value) ?? byValue.get(percentDecode(value)),
  }
}

import { basename } from 'node:path'
import {
  CodedError,
  createMask,
  credentialParts,
  isPlainText,
  isRecord,
  secretsIn,
  shellLine,
} from '@workbench/common'
import type { AuthMode } from '@workbench/connections'
import type { Auth } from '@workbench/core'
import { isHeaderValue } from '@workbench/egress'
import { type CommandSpec, isLocal } from './spec.ts'

const KIND = 'secrets'
const MAX_LENGTH = 32_768
/** A name and its value inside a longer text: a header, a URL's query, JSON or a connection string. */
const INNER_PAIR =
  /(?<![\w-])([\w-]+)"? ?[:=](?= ?"?(?:(?:Bearer|Basic|token) )?([\w.~+/%-]{8,}=*))/gi
/** A member chooses their secrets' text, and each value to mask costs time in every reply. */
const MAX_INNER_PAIRS = 300

/** One person's values, by each secret's name. */
export type SecretValues = Record<string, string>

export function authOf({ command, secrets, unconfined }: CommandSpec): Auth {
  if (secrets.length === 0) return { type: 'none' }
  const fields = secrets.map(({ name, hosts }) => ({
    key: name,
    label: name,
    secret: true,
    description:
      hosts.length > 0 && !unconfined
        ? `It goes only to ${hosts.join(' and ')}. The server itself never sees it.`
        : `The server, which is started with ${basename(command)}, can read it.`,
  }))
  return { type: 'secrets', fields }
}

/** A plain word counts as a secret only under a credential's name. */
const isCredentialName = (name: string) => secretsIn([[name, 'word']]).length > 0

/** An address or a connection string may hold a password of plain words. */
const looksLikeKey = (name: string, value: string) =>
  /[:=]/.test(value) || secretsIn([[name, value]]).length > 0

/** What must not come back from a server: its person's secrets, and any key in its own settings. */
export function secretsOf({ env, args, secrets }: CommandSpec, values: SecretValues): string[] {
  const options = args.flatMap((arg, at): [string, string][] => {
    const [, name, value = args[at + 1]] = /^--([\w-]+)(?:=(.*))?$/s.exec(arg) ?? []
    return name && value && !value.startsWith('-') ? [[name, value]] : []
  })
  const texts = [...args, ...Object.values(env), ...Object.values(values)]
  const inner = [...texts.join('\n').matchAll(INNER_PAIR)]
    .slice(0, MAX_INNER_PAIRS)
    .map(([, name = '', value = '']): [string, string] => [name, value])
    .filter(([, value]) => !isPlainText(value))
  // Paths, addresses and package names look random enough to count, and results repeat them.
  const named = [...Object.entries(env), ...options, ...inner].filter(
    ([name, value]) => isCredentialName(name) && !value.startsWith('/') && !value.includes('${'),
  )
  const passwords = texts.flatMap((it) => {
    const password = /^[a-z][\w+.-]*:\/\/[^/@:]*:([^/@]+)@/i.exec(it)?.[1]
    return password && !password.includes('${') ? credentialParts(password) : []
  })
  // Masking a setting such as "marketing" would corrupt every result that holds the same word.
  const inDoubt = secrets.filter((it) => it.mayBeSetting).map(({ name }) => name)
  const own = Object.entries(values)
    .filter(([name, value]) => !inDoubt.includes(name) || looksLikeKey(name, value))
    .flatMap(([, value]) => [value, ...credentialParts(value)])
  return [...new Set([...own, ...secretsIn(named), ...passwords])]
}

/** Its command as a person would type it, with any key in it masked. */
export const shownCommand = (spec: CommandSpec) =>
  createMask(secretsOf(spec, {})).text(shellLine([spec.command, ...spec.args]))

export const valuesOf = (secret: unknown) => (isRecord(secret) ? secret : {}) as SecretValues

function problemWith(value: unknown, isTied: boolean): string | undefined {
  if (value !== undefined && typeof value !== 'string') return 'must be text, in quotes'
  if (!value?.trim()) return 'is required'
  if (value.length > MAX_LENGTH) return `is over the limit of ${MAX_LENGTH} characters`
  if (/[\0\u00ad\u200b\u2060]/.test(value)) return 'has an invisible character in it. Copy it again'
  if (isTied && !isHeaderValue(value.trim())) {
    return 'has a character that a header cannot carry, such as a line break. Copy it again'
  }
  return undefined
}

function parseValues({ secrets }: CommandSpec, given: Record<string, unknown>): SecretValues {
  const names = secrets.map(({ name }) => name)
  const issues = secrets.flatMap(({ name, hosts }) => {
    const problem = problemWith(Object.hasOwn(given, name) ? given[name] : '', hosts.length > 0)
    return problem ? [{ path: name, message: `${name} ${problem}.` }] : []
  })
  for (const path of Object.keys(given).filter((name) => !names.includes(name))) {
    issues.push({ path, message: `"${path}" is not a field. The fields are: ${names.join(', ')}.` })
  }
  if (issues.length > 0) {
    const message = issues.map((issue) => issue.message).join(' ')
    throw new CodedError('INVALID_VALUES', message, { details: { issues } })
  }
  return Object.fromEntries(names.map((name) => [name, String(given[name]).trim()]))
}

async function refuse(): Promise<never> {
  throw new CodedError('NOT_ALLOWED', "A local server's secrets go only to its own process.")
}

/** The auth type `secrets`. `ended` is told whose secrets were disconnected. */
export const secretsMode = (ended: NonNullable<AuthMode['ended']>): AuthMode => ({
  ended,

  fromValues: (definition, values) =>
    isLocal(definition)
      ? { kind: KIND, secret: parseValues(definition.spec, Object(values)), config: {} }
      : undefined,

  // The session that a call uses names the secrets to mask, so none are listed here.
  open: (_, { kind }) =>
    kind === KIND ? { http: refuse, getToken: refuse, config: {}, secrets: () => [] } : undefined,
})

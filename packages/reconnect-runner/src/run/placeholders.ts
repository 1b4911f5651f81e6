import { codeOf } from '@workbench/common'
import type { Recipe } from '@workbench/plugin-sdk'
import { failure } from './failure.ts'
import type { Credentials } from './types.ts'

const PLACEHOLDER = /\{\{(cred|totp):([^{}]*)\}\}/g

export interface Placeholder {
  kind: keyof Credentials
  key: string
}

export function placeholdersIn(template: string): Placeholder[] {
  return [...template.matchAll(PLACEHOLDER)].map(([, kind, key = '']) => ({
    kind: kind === 'totp' ? 'totp' : 'cred',
    key,
  }))
}

/** Keys of the slots that a recipe uses as `{{totp:key}}`, which need a TOTP seed. */
export function totpSlots({ steps }: Recipe): string[] {
  const used = steps.flatMap((step) => ('fill' in step ? placeholdersIn(step.value) : []))
  return [...new Set(used.filter(({ kind }) => kind === 'totp').map(({ key }) => key))]
}

/** Keys of the slots whose wrong value could lock an account. */
export function secretSlots(recipe: Recipe): string[] {
  const declared = (recipe.credentials ?? []).filter(({ secret }) => secret)
  return [...new Set([...declared.map(({ key }) => key), ...totpSlots(recipe)])]
}

/** Replaces in one pass, so that a value that looks like a placeholder stays as it is. */
export async function expand(template: string, credentials: Credentials): Promise<string> {
  const values = await Promise.all(placeholdersIn(template).map((it) => read(it, credentials)))
  return template.replace(PLACEHOLDER, () => values.shift() ?? '')
}

async function read({ kind, key }: Placeholder, credentials: Credentials): Promise<string> {
  let cause = 'it is empty'
  try {
    const value = await credentials[kind](key)
    if (value) return value
  } catch (error) {
    // Only the code, since another library's message may quote the value.
    cause = codeOf(error) ?? 'an error'
  }
  throw failure(
    'CREDENTIAL_UNAVAILABLE',
    `The credential "${key}" could not be read (${cause}). Check what is bound to it.`,
  )
}

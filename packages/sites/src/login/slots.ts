import { siteUrl } from '@workbench/auth-cookie'
import type { CookieConfig, ReconnectStep } from '@workbench/plugin-sdk'
import { secretSlots, totpSlots } from '@workbench/reconnect-runner'
import type { TypedValue } from './infer/recipe.ts'

export const usesSlot = (step: ReconnectStep, key: string) =>
  'fill' in step && step.value.includes(`:${key}}}`)

/** Where a site's recipe types a slot. Each of its steps that types one names an origin. */
export function originsOfSlot(auth: CookieConfig, key: string): string[] {
  const steps = auth.reconnect?.steps.filter((step) => usesSlot(step, key)) ?? []
  return [...new Set(steps.map(({ on = '/' }) => siteUrl(auth, on).origin))]
}

/** Where it types a password or a one-time code. */
export function secretOrigins(auth: CookieConfig): string[] {
  const keys = auth.reconnect ? secretSlots(auth.reconnect) : []
  return [...new Set(keys.flatMap((key) => originsOfSlot(auth, key)))]
}

/** What was typed for the recipe's slots. Nothing if it would type any of that somewhere else. */
export function fittingSlots(auth: CookieConfig, typed: TypedValue[]): TypedValue[] {
  const { reconnect: recipe } = auth
  if (!recipe) return []
  const wanted = typed.filter(({ key }) => originsOfSlot(auth, key).length > 0)
  const fits = ({ key, kind, origins }: TypedValue) =>
    originsOfSlot(auth, key).every((origin) => origins.includes(origin)) &&
    totpSlots(recipe).includes(key) === (kind === 'seed')
  return wanted.every(fits) ? wanted : []
}

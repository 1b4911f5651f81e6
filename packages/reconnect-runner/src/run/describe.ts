import type { Recipe, ReconnectStep } from '@workbench/plugin-sdk'
import { placeholdersIn } from './placeholders.ts'

/** What a step does, as one sentence for a person who reads no selectors. */
export function describeStep(step: ReconnectStep, recipe: Pick<Recipe, 'credentials'>): string {
  return `${action(step, recipe)}${step.optional ? ', if the site needs it' : ''}.`
}

function action(step: ReconnectStep, { credentials = [] }: Pick<Recipe, 'credentials'>): string {
  if ('goto' in step) {
    return `Open ${step.label ?? (step.goto === 'loginUrl' ? 'the login page' : step.goto)}`
  }
  if ('waitUrl' in step) return `Wait to reach ${step.label ?? step.waitUrl}`
  if ('press' in step) return `Press ${step.press}`
  if ('click' in step) return `Click ${targetOf(step.click, step)}`
  if ('waitFor' in step) return `Wait for ${targetOf(step.waitFor, step)}`

  const typed = placeholdersIn(step.value).map(({ kind, key }) => {
    if (kind === 'totp') return 'a one-time code'
    return `your “${credentials.find((slot) => slot.key === key)?.label ?? key}”`
  })
  return `Type ${typed.join(' and ') || `“${step.value}”`} into ${targetOf(step.fill, step)}`
}

/** The element that a step acts on, as a message names it. */
export function targetOf(selector: string, { label }: ReconnectStep): string {
  return label ?? `“${selector.replace(/^text=/, '')}”`
}

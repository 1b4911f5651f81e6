import { isRecord } from '@workbench/common'
import { z } from 'zod'
import type { ReconnectStep } from '../manifest.ts'
import { HTTP_URL_RULE, isHttpUrl, isOnHosts, isPath } from './addresses.ts'
import { check, type ManifestProblem, problemAt } from './check.ts'
import { text } from './text.ts'

/** What the rest of the manifest lets a step use. */
export interface StepScope {
  loginUrl: string
  hosts: string[]
  credentialKeys: string[]
}

const TIMEOUT_RULE = 'Must be a whole number of milliseconds, from 1 to 120000.'
export const timeoutMs = z.int(TIMEOUT_RULE).min(1, TIMEOUT_RULE).max(120_000, TIMEOUT_RULE)

const PLACEHOLDER = /\{\{(?:cred|totp):([^{}]*)\}\}/g
const NEAR_PLACEHOLDER = /\{\{\s*\w+\s*:|\{\{\s*(cred|totp)/i

const literal = text.refine(
  (value) => !NEAR_PLACEHOLDER.test(value),
  'A credential can be used only in the `value` of a `fill`.',
)
const selector = literal.refine((value) => value.trim() !== 'text=', 'Name a label after "text=".')
const cssSelector = literal.refine(
  (value) => !value.startsWith('text='),
  '`fill` takes a CSS selector, not "text=".',
)

function destination(scope: StepScope, aliases: Map<string, string> = new Map()) {
  return literal.superRefine((value, ctx) => {
    const url = aliases.get(value) ?? value
    if (isPath(url)) return
    if (!isHttpUrl(url)) {
      ctx.addIssue(`Must be a path that starts with one "/", or ${HTTP_URL_RULE}.`)
    } else if (!isOnHosts(url, scope.hosts)) {
      ctx.addIssue(`A recipe may not go to ${new URL(url).hostname}. Add it to allowHosts.`)
    }
  })
}

function fillValue(scope: StepScope) {
  return z.string().superRefine((value, ctx) => {
    for (const [placeholder, key = ''] of value.matchAll(PLACEHOLDER)) {
      if (!scope.credentialKeys.includes(key)) {
        ctx.addIssue(`${placeholder} names no key in \`credentials\`.`)
      }
    }
    if (NEAR_PLACEHOLDER.test(value.replace(PLACEHOLDER, ''))) {
      ctx.addIssue('Write a placeholder as {{cred:key}} or {{totp:key}}, with no spaces.')
    }
  })
}

export function createStepChecker(scope: StepScope) {
  const base = z.object({
    label: literal.optional(),
    on: destination(scope).optional(),
    optional: z.boolean().optional(),
    timeoutMs: timeoutMs.optional(),
    dialog: z.literal('accept').optional(),
  })
  const schemas = new Map<string, z.ZodType<ReconnectStep>>([
    ['goto', base.extend({ goto: destination(scope, new Map([['loginUrl', scope.loginUrl]])) })],
    ['click', base.extend({ click: selector })],
    ['waitFor', base.extend({ waitFor: selector })],
    ['fill', base.extend({ fill: cssSelector, value: fillValue(scope) })],
    ['press', base.extend({ press: literal })],
    ['waitUrl', base.extend({ waitUrl: destination(scope) })],
  ])

  function checkAction(step: unknown, index: number) {
    const at = ['steps', index]
    const actions = [...schemas].filter(([name]) => isRecord(step) && step[name] !== undefined)
    const [only] = actions
    if (only && actions.length === 1) return check(only[1], step, at)

    const found = actions.map(([name]) => name).join(' and ') || 'none'
    const message = `Needs exactly one of ${[...schemas.keys()].join(', ')}, but has ${found}.`
    return { value: undefined, problems: [problemAt('error', at, message)] }
  }

  return (step: unknown, index: number): { value?: ReconnectStep; problems: ManifestProblem[] } => {
    const { value, problems } = checkAction(step, index)
    const named = problems.map((it) => ({ ...it, message: `Step ${index + 1}: ${it.message}` }))
    return { value, problems: named }
  }
}

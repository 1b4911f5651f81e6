import { CodedError, createMask, MASKED_WARNING } from '@workbench/common'
import { maskJson, type Success } from '@workbench/core'
import type { Effect } from '@workbench/plugin-sdk'
import { fieldsOf, select } from './select.ts'

/** A result, and text that came with it. The text is delivered beside it, whatever `select` keeps. */
export class WithText {
  readonly result: unknown
  readonly text: string

  constructor(result: unknown, text: string) {
    this.result = result
    this.text = text
  }
}

interface Finishing {
  secrets: string[]
  paths?: string[]
  effect?: Effect
}

/** Makes a tool's return value fit to deliver: plain JSON, masked, and cut down by `select`. */
export function finish(value: unknown, { secrets, paths = [], effect }: Finishing): Success {
  const mask = createMask(secrets)
  const whole = maskJson(value instanceof WithText ? value.result : value, mask)
  const text = value instanceof WithText ? mask.text(value.text) : undefined
  const { result, warning } = paths.length > 0 ? selected(whole, paths, effect) : { result: whole }
  const warnings = [mask.count() > 0 && MASKED_WARNING, warning].filter(
    (it) => typeof it === 'string',
  )
  return { result, ...(text && { text }), ...(warnings.length > 0 && { warnings }) }
}

function selected(whole: unknown, paths: string[], effect?: Effect) {
  const { result, unmatched } = select(whole, paths)
  if (unmatched.length === 0) return { result }

  const problem = `select matched nothing for ${unmatched.map((it) => JSON.stringify(it)).join(', ')}`
  // An error would invite a repeat of the change, and its result cannot be asked for again.
  if (effect !== 'read') {
    const warning = `${problem}, so this is the whole result. The call has been made: do not repeat it.`
    return { result: whole, warning }
  }
  const fields = fieldsOf(whole)
  if (fields.length === 0) {
    return { result: whole, warning: `${problem}. The result has no fields, so it is whole.` }
  }
  const message = `${problem}. The result has: ${fields.join(', ')}.`
  if (unmatched.length < paths.length) return { result, warning: message }
  throw new CodedError('INVALID_ARGS', message, {
    details: { issues: [{ path: 'select', message: problem }] },
  })
}

import { CodedError, isCodedError, isRecord, messageOf } from '@workbench/common'
import { z } from 'zod'

/** The `requests` of a `batchUpdate`. Google checks what is in each. */
export const editRequests = (example: object) =>
  z
    .array(z.record(z.string(), z.unknown()))
    .min(1)
    .max(500)
    .describe(`API requests, applied in order, all or none. Such as [${JSON.stringify(example)}].`)

/**
 * Google applies a request that names no tab to the first one, or to all. This gives `defaults` to
 * each object, at any depth, that sits under one of the `holders` and lacks them. A holder is a
 * field's name, or `parent.field`. Google takes names in snake_case too.
 */
export function withDefaults(requests: object[], holders: string[], defaults: object): object[] {
  const camel = (name: string) => name.replace(/_([a-z])/g, (_, next: string) => next.toUpperCase())
  function fill(value: unknown, parent: string, field: string): unknown {
    if (Array.isArray(value)) return value.map((item) => fill(item, parent, field))
    if (!isRecord(value)) return value
    const given = Object.entries(value).map(([name, it]) => [name, fill(it, field, camel(name))])
    const isHolder = holders.includes(field) || holders.includes(`${parent}.${field}`)
    const names = Object.keys(value).map(camel)
    const added = Object.entries(defaults).filter(([name]) => isHolder && !names.includes(name))
    return Object.fromEntries([...given, ...added])
  }
  return fill(requests, '', '') as object[]
}

/** Google makes a file empty. If filling it fails, the error names it, so that no twin is made. */
export async function fillNewFile(file: { id: string; url: string }, fill: () => Promise<unknown>) {
  try {
    await fill()
  } catch (cause) {
    const { code, details } = isCodedError(cause)
      ? cause
      : { code: 'TOOL_FAILED' as const, details: {} }
    const message = `${file.url} was created, but filling it failed. ${messageOf(cause)}`
    throw new CodedError(code, message, { details: { ...details, createdId: file.id }, cause })
  }
}

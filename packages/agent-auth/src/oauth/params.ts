import { oauthError } from './errors.ts'

/** OAuth counts an empty parameter as absent, and forbids a repeated one. */
export function optional(params: URLSearchParams, name: string): string | undefined {
  const values = params.getAll(name).filter(Boolean)
  if (values.length > 1) throw oauthError('invalid_request', `Send ${name} only once.`)
  return values[0]
}

export function required(params: URLSearchParams, name: string): string {
  const value = optional(params, name)
  if (value === undefined) throw oauthError('invalid_request', `The request has no ${name}.`)
  return value
}

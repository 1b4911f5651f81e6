import type { IncomingMessage } from 'node:http'
import { CodedError } from '@workbench/common'

// Some servers read `_` in a header's name as `-`.
const OVERRIDE_HEADER =
  /^x[-_](http[-_]method|(http[-_])?method[-_]override|(original|rewrite|override)[-_](ur[il]|method|path))$/
const OVERRIDE_PARAMETERS = ['_method', '$httpMethod']

/** Refuses a request that the provider would echo whole, or would serve as another than was checked. */
export function refuseOverrides({ method, headers }: IncomingMessage, query: string): void {
  if (method === 'TRACE') {
    throw new CodedError('METHOD_NOT_ALLOWED', 'TRACE would echo the credential.')
  }
  const parameters = new URLSearchParams(query)
  const override =
    Object.keys(headers).find((name) => OVERRIDE_HEADER.test(name)) ??
    OVERRIDE_PARAMETERS.find((name) => parameters.has(name))
  if (!override) return
  throw new CodedError(
    'INVALID_REQUEST',
    `${override} is not relayed. Send the request with its real method and path.`,
  )
}

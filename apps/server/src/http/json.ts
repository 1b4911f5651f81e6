import { stringifyJson } from '@workbench/common'
import type { Context, TypedResponse } from 'hono'
import type { ContentfulStatusCode } from 'hono/utils/http-status'
import type { JSONParsed } from 'hono/utils/types'

/** Sends JSON that is already text. */
export const writtenJson = (
  c: Context,
  json: string,
  status: ContentfulStatusCode = 200,
): Response => c.body(json, status, { 'content-type': 'application/json' })

/** `c.json` for a tool's arguments or result, in which long numbers keep their digits. */
export function exactJson<Body, Status extends ContentfulStatusCode = 200>(
  c: Context,
  body: Body,
  status?: Status,
) {
  const response = writtenJson(c, stringifyJson(body), status)
  return response as Response & TypedResponse<JSONParsed<Body>, Status, 'json'>
}

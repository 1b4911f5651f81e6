import type { CredentialChecks, ReplyStart, ToolContext } from '@workbench/plugin-sdk'
import type { Format } from './api.ts'
import { isGraphqlRefusal } from './graphql/refusal.ts'

/** Requests that tell whether a key works. Each is the path of a GET that takes no argument. */
export interface Probe {
  /** Asks who is signed in. */
  identity: string
  /** Second opinions, for a key that is good but may not ask that. */
  others: string[]
}

export interface CheckedApi {
  format: Format
  baseUrl: string
  probe?: Probe
}

/** Some services answer 401, and not 403, to a good key that may not make one request. */
const LACKS_PERMISSION = /scope|permission|not authorized to/i

async function isRefusal({ status, headers, text }: ReplyStart) {
  if (status !== 401) return false
  const isScope = headers.get('www-authenticate')?.includes('insufficient_scope')
  return !isScope && !LACKS_PERMISSION.test(await text())
}

async function statusOf(ctx: ToolContext, url: string, init?: RequestInit) {
  const response = await ctx.http(url, { headers: { accept: 'application/json' }, ...init })
  await response.body?.cancel()
  return response.status
}

/** A key that belongs to no person may get a 401 for asking who it is, so then it has a second chance. */
async function askWho(ctx: ToolContext, baseUrl: string, { identity, others }: Probe) {
  if ((await statusOf(ctx, baseUrl + identity)) !== 401) return
  for (const url of others.map((path) => baseUrl + path)) {
    // A list that a stranger can read says nothing of the key. A private host cannot be asked that way.
    const asStranger = await statusOf(ctx, url, { credentials: 'omit' }).catch(() => 401)
    if (asStranger === 401 || asStranger === 403) return void (await statusOf(ctx, url))
  }
}

/** How a manifest's `auth` can tell whether the API accepts a key. */
export function credentialChecksOf({ format, baseUrl, probe }: CheckedApi): CredentialChecks {
  if (format !== 'graphql') {
    if (!probe) return { isRefusal }
    return { isRefusal, isProbeGuessed: true, probe: (ctx) => askWho(ctx, baseUrl, probe) }
  }
  const headers = { 'content-type': 'application/json' }
  return {
    isRefusal: isGraphqlRefusal,
    isProbeGuessed: true,
    probe: (ctx) =>
      statusOf(ctx, baseUrl, { method: 'POST', headers, body: '{"query":"{__typename}"}' }),
  }
}

import type { Fetch } from '@workbench/common'
import { CodedError } from '@workbench/common'
import { type Call, type CallCredential, toolContext } from '@workbench/core'
import type { ProxyConfig, ToolContext } from '@workbench/plugin-sdk'

export interface OpenConnection {
  credential: CallCredential
  base: URL
  /** Sends a request with the credential, or by `own`. Rejects with NOT_CONNECTED if the key is refused. */
  send(url: string | URL, init: RequestInit, own?: Fetch): Promise<Response>
}

/** Opens a call's connection, and finds the address that it has at the service. */
export async function openConnection(
  call: Call,
  baseUrl: ProxyConfig['baseUrl'],
): Promise<OpenConnection> {
  const credential = await call.credential()
  const base = await resolveBaseUrl(baseUrl, toolContext(call.caller.userId, credential))

  async function send(url: string | URL, init: RequestInit, own?: Fetch) {
    const response = await (own ?? credential.http)(url, init)
    if (own) await credential.note?.(response)
    await credential.settle?.().catch((error) => {
      response.body?.cancel().catch(() => {})
      throw error
    })
    return response
  }
  return { credential, base, send }
}

type BaseUrl = ProxyConfig['baseUrl']

const CONFIG_NAME = /\{([\w.-]+)\}/g

export async function resolveBaseUrl(baseUrl: BaseUrl, ctx: ToolContext): Promise<URL> {
  const text = typeof baseUrl === 'string' ? fill(baseUrl, ctx.getConfig()) : await baseUrl(ctx)
  const url = URL.parse(text)
  if (url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname) return url
  throw new CodedError(
    'TOOL_FAILED',
    `The base URL ${JSON.stringify(text)} is not a plain http or https URL. Check the connection's fields.`,
  )
}

/** Whether a connection's fields, and so its user, have a say in the host. */
export function hasTypedHost(baseUrl: BaseUrl): boolean {
  return typeof baseUrl === 'string' && /^(https?:\/\/)?[^/]*\{/i.test(baseUrl)
}

/** `path` is empty or starts with a slash. Joined as text, it cannot name another host. */
export function joinPath(base: URL, path: string): string {
  return base.href.replace(/\/+$/, '') + path
}

function fill(template: string, config: Record<string, string>): string {
  return template.replace(CONFIG_NAME, (_, name: string, offset: number) => {
    const value = config[name]
    if (!value) {
      throw new CodedError('NOT_CONNECTED', `The connection has no ${name}, which this needs.`)
    }
    if (/^\.\.?$/.test(value)) {
      // No encoding keeps a URL parser from resolving it, which would move the base.
      throw new CodedError(
        'TOOL_FAILED',
        `The connection's ${name} cannot be "${value}". Correct it.`,
      )
    }
    // A leading name is a whole origin. Any other stays in its place, though it may hold a port.
    if (offset === 0) return value.replace(/\/+$/, '')
    return encodeURIComponent(value).replaceAll('%3A', ':')
  })
}

import type { Fetch } from '@workbench/common'
import { type Call, type CallCredential, toolContext } from '@workbench/core'
import type { ProxyConfig } from '@workbench/plugin-sdk'
import { resolveBaseUrl } from './base-url.ts'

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

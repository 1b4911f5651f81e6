import type { Client } from './provider.ts'
import { addClientAuth } from './provider.ts'
import type { Tokens } from './tokens.ts'

const TIMEOUT_MS = 5000

/** Asks the provider to end a sign-in. False when it cannot be asked, or answers other than 2xx. */
export async function revokeTokens(client: Client, tokens: Tokens): Promise<boolean> {
  const { revocation, clientAuth: usualAuth = 'body' } = client.provider
  if (!revocation) return false
  const { method = 'POST', send = 'form', clientAuth = usualAuth } = revocation
  const headers = new Headers({ accept: 'application/json', 'user-agent': 'workbench' })
  const fields = new URLSearchParams(
    send === 'json' ? { access_token: tokens.access } : { token: tokens.refresh ?? tokens.access },
  )
  let body: string | URLSearchParams | undefined

  if (send === 'bearer') headers.set('authorization', `Bearer ${tokens.access}`)
  else {
    if (clientAuth !== 'none' || usualAuth === 'none') {
      addClientAuth(client, clientAuth, fields, headers)
    }
    if (send === 'json') headers.set('content-type', 'application/json')
    body = send === 'json' ? JSON.stringify(Object.fromEntries(fields)) : fields
  }

  const url = revocation.url.replaceAll('{client_id}', encodeURIComponent(client.clientId))
  const signal = AbortSignal.timeout(client.timeoutMs ?? TIMEOUT_MS)
  try {
    const response = await client.fetch(url, { method, headers, body, signal, redirect: 'manual' })
    await response.body?.cancel()
    return response.ok
  } catch {
    return false
  }
}

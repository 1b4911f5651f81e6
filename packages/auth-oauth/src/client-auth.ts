import type { App, ClientAuthMethod } from './provider.ts'

/** https://www.rfc-editor.org/rfc/rfc6749#section-2.3.1 */
export function addClientAuth(
  { clientId, clientSecret }: App,
  method: ClientAuthMethod,
  body: URLSearchParams,
  headers: Headers,
): void {
  if (clientSecret && method === 'basic') {
    // oauth4webapi also escapes ".", "-" and "_", which a server that does not decode refuses.
    const pair = `${encodeURIComponent(clientId)}:${encodeURIComponent(clientSecret)}`
    headers.set('authorization', `Basic ${btoa(pair)}`)
    return
  }
  body.set('client_id', clientId)
  if (clientSecret && method === 'body') body.set('client_secret', clientSecret)
}

import { unescape as percentDecode } from 'node:querystring'
import { CodedError } from '@workbench/common'
import { hostOf, portOf } from './host-entry.ts'

export interface ProxyServer {
  host: string
  port: number
  /** The connection to the proxy itself uses TLS. */
  tls: boolean
  /** The `Proxy-Authorization` header. A function, so that logging this object shows no password. */
  authorization(): string | undefined
}

/** Reads `[http[s]://][user:password@]host[:port]`. An error never repeats the text. */
export function parseProxyUrl(text: string): ProxyServer {
  const url = URL.parse(text.includes('://') ? text : `http://${text}`)
  // An unescaped / ? or # in a password would make the user's name the host.
  if (!url || !/^https?:$/.test(url.protocol) || url.pathname + url.search + url.hash !== '/') {
    throw new CodedError(
      'INVALID_URL',
      'Expected an http or https proxy, such as http://user:password@proxy.corp:3128. ' +
        'Percent-encode any / ? or # in the password.',
    )
  }
  const login = Buffer.from(percentDecode(`${url.username}:${url.password}`)).toString('base64')
  return {
    host: hostOf(url),
    port: portOf(url),
    tls: url.protocol === 'https:',
    authorization: () => (url.username || url.password ? `Basic ${login}` : undefined),
  }
}

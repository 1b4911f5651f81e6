import type { IncomingHttpHeaders } from 'node:http'

const REQUEST_HEADERS = new Set(['accept', 'content-type', 'last-event-id'])
const RESPONSE_HEADERS = new Set(['content-type', 'retry-after', 'allow'])

function pick(headers: IncomingHttpHeaders, named: Set<string>): Record<string, string> {
  const picked: Record<string, string> = {}
  for (const name in headers) {
    if (named.has(name) || name.startsWith('mcp-')) picked[name] = String(headers[name])
  }
  return picked
}

export function requestHeaders(fromAgent: IncomingHttpHeaders): Record<string, string> {
  const headers = pick(fromAgent, REQUEST_HEADERS)
  // Unpacking a reply, to find secrets in it, costs time and may hold events back.
  headers['accept-encoding'] = 'identity'
  return headers
}

export function responseHeaders(fromServer: IncomingHttpHeaders, mask: (text: string) => string) {
  const headers = pick(fromServer, RESPONSE_HEADERS)
  for (const [name, value] of Object.entries(headers)) headers[name] = mask(value)
  headers['cache-control'] = 'no-store, no-transform'
  // Otherwise nginx, in front of workbench, would hold events back.
  headers['x-accel-buffering'] = 'no'
  return headers
}

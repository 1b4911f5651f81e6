import type { IncomingHttpHeaders } from 'node:http'
import { isRecord, randomToken } from '@workbench/common'
import type { Offers } from '@workbench/core'
import { type Client, LEGACY, MCP, MODERN, type RpcMessage } from './protocol.ts'

/** What the protocol says to assume of a client that names no version. */
const UNNAMED_VERSION = '2025-03-26'

function flagsOf(capabilities: unknown): string[] {
  const { elicitation, sampling } = isRecord(capabilities) ? capabilities : {}
  const flags: string[] = []
  if (isRecord(elicitation) && (elicitation.form || !elicitation.url)) flags.push('form')
  if (isRecord(elicitation) && elicitation.url) flags.push('url')
  if (isRecord(sampling)) flags.push(sampling.tools ? 'sampling-tools' : 'sampling')
  return flags
}

function offersOf(flags: string[]): Offers | undefined {
  let offers: Offers | undefined
  for (const flag of flags) {
    if (flag === 'form' || flag === 'url') {
      offers ??= {}
      offers.elicitation ??= {}
      offers.elicitation[flag] = {}
    } else if (flag === 'sampling' || flag === 'sampling-tools') {
      offers ??= {}
      offers.sampling = flag === 'sampling' ? {} : { tools: {} }
    }
  }
  return offers
}

/**
 * A 2025 client declares what it takes only once, in `initialize`, and its next request may reach
 * any replica. So its session id spells that out, as in `2025-06-18.form.sampling.<random>`. The id
 * grants nothing, so it needs no signature.
 */
export const sessionIdFor = (version: string, capabilities: unknown) =>
  [version, ...flagsOf(capabilities), randomToken()].join('.')

export const needsSessionId = (version: string, capabilities: unknown) =>
  version < UNNAMED_VERSION || flagsOf(capabilities).length > 0

export function clientOf(headers: IncomingHttpHeaders, { params }: RpcMessage = {}): Client {
  const { 'mcp-protocol-version': named, 'mcp-session-id': session } = headers
  if (named === MODERN) {
    return {
      version: named,
      offers: offersOf(flagsOf(params?._meta?.[`${MCP}clientCapabilities`])),
    }
  }
  const [settled, ...flags] = typeof session === 'string' ? session.split('.') : []
  const version = LEGACY.find((known) => known === (named ?? settled)) ?? UNNAMED_VERSION
  return { version, offers: offersOf(flags) }
}

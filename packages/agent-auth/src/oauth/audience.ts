import type { Context } from './context.ts'
import { oauthError } from './protocol.ts'

/** The audience of the gateway itself. Each relay's is `/mcp/<name>`. */
export const GATEWAY = '/mcp'

/** The audience that an MCP endpoint's path stands for. Names are in lower case, however they are typed. */
export const audienceAt = (path: string) =>
  /^(\/mcp(?:\/[\w.-]{1,100})?)\/?$/.exec(path)?.[1]?.toLowerCase()

/** The gateway can already reach every relay's tools, so a token for it is good for any path. */
export const opens = (audience: string, path: string) =>
  audience === GATEWAY || audience === audienceAt(path)

/** Reads an RFC 8707 `resource`. A query only chooses what is listed, so it is no part of it. */
export function audienceOf({ issuer, origins }: Context, resource: string): string {
  const url = URL.parse(resource)
  if (url && origins.has(url.origin) && !url.hash) {
    const audience = url.pathname === '/' ? GATEWAY : audienceAt(url.pathname)
    if (audience) return audience
  }
  throw oauthError('invalid_target', `The resource must be ${issuer}/mcp or ${issuer}/mcp/<name>.`)
}

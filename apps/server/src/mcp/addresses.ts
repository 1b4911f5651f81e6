import type { IncomingMessage } from 'node:http'
import { createMiddleware } from 'hono/factory'
import type { Site } from '../http/site.ts'

export const USE_POST =
  'This address speaks Streamable HTTP. Use POST, and set the client\'s transport to "http", not "sse".'

/**
 * Whether this is a Streamable HTTP client's GET, which follows its `initialize`. A client of the old
 * SSE transport begins with a GET, and would wait for ever for an `endpoint` event.
 */
export const isListening = ({ method, headers }: IncomingMessage) =>
  method === 'GET' && Boolean(headers['mcp-session-id'] ?? headers['mcp-protocol-version'])

/** Where other MCP servers are found. `/mcp/<name>` is a server's own address, so it is not here. */
const GUESSED = /^\/((api|v1|api\/v1)\/)?(mcp|sse|messages?|stream|http)?\/*$/i
const GUESSED_SERVER = /^\/mcp\/+([\w-]+)\/+(mcp|sse|messages?)\/*$|^\/mcp\/+([\w-]+)\/*$/i

/** Tells an MCP client that was given a likely but wrong address which one to use. */
export const rightAddress = (site: Pick<Site, 'publicUrl'>) =>
  createMiddleware(async (c, next) => {
    const { path, method } = c.req
    if (method !== 'POST' && !c.req.header('accept')?.includes('text/event-stream')) return next()
    const [isOfServer, nested, , own] = GUESSED_SERVER.exec(path) ?? []
    if (!isOfServer && !GUESSED.test(path)) return next()

    const server = (nested ?? own)?.toLowerCase()
    const url = `${site.publicUrl}/mcp${server ? `/${server}` : ''}`
    const message = `There is no MCP endpoint at this address. Use ${url}, with the transport "http" (Streamable HTTP).`
    const error = { code: -32000, message, data: { error: 'NOT_FOUND', url } }
    return c.json({ jsonrpc: '2.0', id: null, error }, 404)
  })

import {
  type JSONRPCRequest,
  type JSONRPCResponse,
  PROTOCOL_VERSION_META_KEY,
} from '@modelcontextprotocol/client'
import { isRecord } from '@workbench/common'

type Header = [name: string, value: string]

/**
 * From 2026-07-28, a tool's schema may ask for arguments to be repeated in `Mcp-Param-*` headers.
 * A stdio client has no headers, so they are made here, from the listings that pass by.
 */
export function createParamHeaders() {
  const schemas = new Map<unknown, unknown>()

  return {
    learn({ method }: JSONRPCRequest, response: JSONRPCResponse) {
      const tools = method === 'tools/list' && 'result' in response && response.result.tools
      if (!Array.isArray(tools)) return
      for (const tool of tools.filter(isRecord)) schemas.set(tool.name, tool.inputSchema)
    },

    for({ method, params }: JSONRPCRequest): Record<string, string> {
      if (method !== 'tools/call' || !params?._meta?.[PROTOCOL_VERSION_META_KEY]) return {}
      return Object.fromEntries(headersIn(schemas.get(params.name), params.arguments))
    },
  }
}

function headersIn(schema: unknown, value: unknown): Header[] {
  if (!isRecord(schema) || value === undefined || value === null) return []
  const { properties, 'x-mcp-header': name } = schema
  if (typeof value !== 'object') {
    return typeof name === 'string' ? [[`mcp-param-${name}`, encode(String(value))]] : []
  }
  if (!isRecord(properties) || !isRecord(value)) return []
  return Object.entries(properties).flatMap(([key, property]) => headersIn(property, value[key]))
}

function encode(text: string): string {
  const isPlain = /^[ -~]+$/.test(text) && text === text.trim() && !text.startsWith('=?base64?')
  return isPlain ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`
}

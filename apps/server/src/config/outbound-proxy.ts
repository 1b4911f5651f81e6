import { messageOf } from '@workbench/common'
import { createOutboundProxy, parseProxyUrl } from '@workbench/egress'
import type { z } from 'zod'
import type { Env } from './env-file.ts'
import { invalidSettings, onOrOff, parsedBy, splitList } from './fields.ts'

export const proxyVariables = {
  HTTPS_PROXY: parsedBy(parseProxyUrl).optional(),
  HTTP_PROXY: parsedBy(parseProxyUrl).optional(),
  NO_PROXY: parsedBy(splitList).default([]),
  EGRESS_TRUST_PROXY: onOrOff.default(false),
}

type ProxySettings = z.output<z.ZodObject<typeof proxyVariables>>

/** As in curl, the lower-case spelling wins. */
export function withProxyNames(env: Env): Env {
  const names = ['HTTPS_PROXY', 'HTTP_PROXY', 'NO_PROXY']
  const values = names.map((name) => [name, env[name.toLowerCase()]?.trim() || env[name]])
  return { ...env, ...Object.fromEntries(values) }
}

/** Nothing without a proxy. NO_PROXY then goes unread, since it was written for other programs. */
export function outboundProxy(settings: ProxySettings) {
  const { HTTPS_PROXY: https, HTTP_PROXY: http, NO_PROXY: noProxy } = settings
  if (!https && !http) return undefined
  try {
    return createOutboundProxy({ https, http, noProxy, trusted: settings.EGRESS_TRUST_PROXY })
  } catch (error) {
    throw invalidSettings(`NO_PROXY: ${messageOf(error)}`)
  }
}

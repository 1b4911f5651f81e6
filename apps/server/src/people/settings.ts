import { parseDomain, parseIssuer } from '@workbench/people'
import { z } from 'zod'
import type { Env } from '../config/env-file.ts'
import { invalidSettings, parsedBy, splitList, wholeNumber } from '../config/fields.ts'

export const peopleVariables = {
  /** How many proxies stand in front of the server. */
  TRUST_PROXY: wholeNumber(0, 10).default(0),
  OIDC_ISSUER: parsedBy(parseIssuer).optional(),
  OIDC_CLIENT_ID: z.string().optional(),
  OIDC_CLIENT_SECRET: z.string().optional(),
  OIDC_ALLOWED_DOMAINS: parsedBy((text) => splitList(text).map(parseDomain)).default([]),
  OIDC_REAUTH_DAYS: wholeNumber(1, 3650).default(30),
}

const REQUIRED = ['OIDC_ISSUER', 'OIDC_CLIENT_ID', 'OIDC_CLIENT_SECRET'] as const
const DAY_MS = 24 * 60 * 60_000

export type PeopleSettings = z.output<z.ZodObject<typeof peopleVariables>> & { env: Env }

/** Returns nothing when OIDC is off, and throws when only some of its settings are given. */
export function oidcSettings(settings: PeopleSettings) {
  const {
    OIDC_ISSUER: issuer,
    OIDC_CLIENT_ID: clientId,
    OIDC_CLIENT_SECRET: clientSecret,
  } = settings
  if (issuer && clientId && clientSecret) {
    return {
      client: { issuer, clientId, clientSecret },
      allowedDomains: settings.OIDC_ALLOWED_DOMAINS,
      reauthMs: settings.OIDC_REAUTH_DAYS * DAY_MS,
    }
  }
  const given = [...REQUIRED, 'OIDC_ALLOWED_DOMAINS'].find((name) => settings.env[name])
  if (!given) return undefined
  const missing = REQUIRED.filter((name) => !settings[name])
  const lines = missing.map((name) => `${name}: Required, since ${given} is set.`)
  throw invalidSettings(lines.join('\n'))
}

import { parseDomain, parseIssuer } from '@workbench/people'
import { z } from 'zod'
import { parsedBy, splitList, wholeNumber } from '../config/fields.ts'

export const peopleVariables = {
  /** How many proxies stand in front of the server. */
  TRUST_PROXY: wholeNumber(0, 10).default(0),
  OIDC_ISSUER: parsedBy(parseIssuer).optional(),
  OIDC_CLIENT_ID: z.string().optional(),
  OIDC_CLIENT_SECRET: z.string().optional(),
  OIDC_ALLOWED_DOMAINS: parsedBy((text) => splitList(text).map(parseDomain)).default([]),
  OIDC_REAUTH_DAYS: wholeNumber(1, 3650).default(30),
}

import { invalidSettings } from '../config/fields.ts'
import type { Settings } from '../config/settings.ts'

const REQUIRED = ['OIDC_ISSUER', 'OIDC_CLIENT_ID', 'OIDC_CLIENT_SECRET'] as const
const DAY_MS = 24 * 60 * 60_000

/** Nothing when OIDC is off. Throws when it is half set. */
export function oidcSettings(settings: Settings) {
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

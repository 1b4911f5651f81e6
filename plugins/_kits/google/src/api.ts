import { type ApiOptions, defineApi } from '@workbench/plugin-sdk'

/** Older APIs give their reasons under `errors`, newer ones under `details`. */
interface GoogleError {
  error: { errors?: { reason?: string }[]; details?: { reason?: string }[] }
}

const RATE_LIMITS = ['rateLimitExceeded', 'userRateLimitExceeded', 'RATE_LIMIT_EXCEEDED']

const HINTS = [
  {
    reasons: ['accessNotConfigured', 'SERVICE_DISABLED'],
    text: "The server's operator must enable this API in the Google Cloud project.",
  },
  {
    reasons: ['insufficientPermissions', 'ACCESS_TOKEN_SCOPE_INSUFFICIENT'],
    text: "Reconnect, and tick every permission on Google's consent screen.",
  },
]

/** `defineApi` with Google's errors and rate limits. */
export function googleApi(options: Pick<ApiOptions<GoogleError>, 'name' | 'baseUrl' | 'headers'>) {
  return defineApi<GoogleError>({
    ...options,
    // A 403 is also how Google refuses a permission.
    isRateLimited: ({ status, body }) => status === 403 && hasReason(body, RATE_LIMITS),
    errorMessage({ body }, found) {
      const hint = HINTS.find(({ reasons }) => hasReason(body, reasons))
      return hint ? `${found} (${hint.text})` : found
    },
  })
}

function hasReason({ error }: Partial<GoogleError>, reasons: string[]): boolean {
  const given = [error?.errors ?? [], error?.details ?? []].flat()
  return given.some(({ reason }) => reason !== undefined && reasons.includes(reason))
}

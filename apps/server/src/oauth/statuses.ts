import type { Statuses } from '../http/errors.ts'

export const oauthStatuses: Statuses = { NO_OAUTH_APP: 409, INSTANCE_NOT_ALLOWED: 403 }

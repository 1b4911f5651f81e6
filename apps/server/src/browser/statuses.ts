import type { Statuses } from '../http/errors.ts'

export const browserStatuses: Statuses = {
  BROWSER_BUSY: 409,
  TAB_LIMIT: 429,
  BROWSER_UNAVAILABLE: 503,
}

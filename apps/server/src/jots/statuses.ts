import type { Statuses } from '../http/errors.ts'

export const jotsStatuses: Statuses = {
  JOT_CHANGED: 409,
  JOT_QUOTA_REACHED: 409,
  JOT_TOO_LARGE: 413,
}

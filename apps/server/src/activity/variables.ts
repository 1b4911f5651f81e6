import { z } from 'zod'
import { onOrOff, wholeNumber } from '../config/fields.ts'

export const activityVariables = {
  ACTIVITY_RETENTION_DAYS: wholeNumber(1, 3650).default(90),
  ACTIVITY_LOG: onOrOff.default(false),
  /** Unset, there is no /metrics. */
  METRICS_TOKEN: z
    .string()
    .regex(/^[\x21-\x7e]{16,}$/, 'Expected 16 or more ASCII characters, with no space.')
    .optional(),
}

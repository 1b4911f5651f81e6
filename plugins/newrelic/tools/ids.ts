import { z } from 'zod'

/** Policy and legacy channel ids are strings of digits, which callers often send as numbers. */
export const numericId = z.union([z.string().regex(/^\d+$/), z.int().positive()]).transform(String)

export const policyIdArg = numericId.describe('From newrelic_list_alert_policies.')

import { isRecord } from '@workbench/common'
import { z } from 'zod'

/** With this as a request's schema, the SDK gives the result as the server sent it. */
export const AnyResult = z.custom<Record<string, unknown>>(isRecord)

import { z } from 'zod'

export const noneSchema = z.object({ type: z.literal('none') })

import { z } from 'zod'

export const text = z.string().regex(/\S/, 'Must not be empty.')

/** Names a form field or a credential slot, and is used in `{key}` and `{{cred:key}}`. */
export const key = z
  .string()
  .regex(/^[a-z][\w.-]*$/i, 'Must start with a letter and hold only letters, digits, _ . and -.')

export function uniqueKeys(items: { key: string }[], ctx: z.RefinementCtx): void {
  const seen = new Set<string>()
  items.forEach((item, index) => {
    if (seen.has(item.key)) {
      ctx.addIssue({
        code: 'custom',
        path: [index, 'key'],
        message: `"${item.key}" is used twice.`,
      })
    }
    seen.add(item.key)
  })
}

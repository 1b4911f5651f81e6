import { z } from 'zod'
import type { PersonalToken } from '../manifest.ts'
import { allowedHosts, httpUrl } from './addresses.ts'
import { formFields, headerName } from './apikey.ts'

/** workbench itself puts these in a connection's config. */
const RESERVED_KEYS = ['authMethod', 'instance']
// The rest of the host is fixed, so that what a user types cannot leave the provider's domain.
const FIELD_LABEL = /^\{([\w.-]+)\}\.(?=[^.]+\.[^.])/

const host = z
  .string()
  .refine(
    (entry) => allowedHosts.safeParse([entry.replace(FIELD_LABEL, '')]).success,
    'Must be a host, whose first label may name a field, as in {site}.example.com.',
  )

export const personalTokenSchema = z
  .object({
    fields: formFields,
    helpUrl: httpUrl.optional(),
    headerName: headerName.optional(),
    basicUserField: z.string().optional(),
    allowedHosts: z.array(host).optional(),
  })
  .superRefine((token, ctx) => {
    const refuse = (path: (string | number)[], message: string) =>
      ctx.addIssue({ code: 'custom', path, message })
    const plainField = (key: string) => token.fields.find((it) => it.key === key && !it.secret)

    token.fields.forEach(({ key }, index) => {
      if (!RESERVED_KEYS.includes(key)) return
      refuse(['fields', index, 'key'], `workbench sets "${key}" itself. Choose another key.`)
    })
    token.allowedHosts?.forEach((entry, index) => {
      const key = FIELD_LABEL.exec(entry)?.[1]
      if (!key || plainField(key)) return
      refuse(['allowedHosts', index], `${key} is not the key of a non-secret field.`)
    })
    if (token.basicUserField === undefined) return
    const user = plainField(token.basicUserField)
    if (!user || user.optional) {
      refuse(['basicUserField'], 'Must be the key of a field that is neither secret nor optional.')
    }
    if (token.headerName) refuse(['headerName'], 'Set headerName or basicUserField, not both.')
  }) satisfies z.ZodType<PersonalToken>

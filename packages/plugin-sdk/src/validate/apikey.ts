import { z } from 'zod'
import type { ApiKeyConfig, CredentialChecks } from '../manifest.ts'
import { allowedHosts, httpUrl } from './addresses.ts'
import { key, text, uniqueKeys } from './text.ts'

/** The HTTP client writes or refuses these, so a key put in one would never arrive. */
const TRANSPORT_HEADER =
  /^(host|connection|content-length|transfer-encoding|keep-alive|upgrade|expect|te|trailer)$/i

export const headerName = z
  .string()
  .regex(/^[\w!#$%&'*+.^`|~-]+$/, 'Must be a header name alone, such as X-Api-Key.')
  .refine((name) => !TRANSPORT_HEADER.test(name), 'HTTP itself uses this header.')

const field = z
  .object({
    key,
    label: text,
    description: z.string().optional(),
    placeholder: z.string().optional(),
    secret: z.boolean().optional(),
    options: z.array(text).min(1, 'List at least one option, or leave the list out.').optional(),
    optional: z.boolean().optional(),
  })
  .refine((it) => !(it.secret && it.optional), {
    path: ['optional'],
    error: 'The secret field cannot be optional.',
  })
  .refine((it) => !(it.secret && it.options), {
    path: ['options'],
    error: 'The secret field cannot have options: every user would see them.',
  })

export const formFields = z
  .array(field)
  .superRefine(uniqueKeys)
  .refine(
    (fields) => fields.filter((it) => it.secret).length === 1,
    'Exactly one field must have `secret: true`.',
  )

const hook = <Hook>() =>
  z.custom<Hook>((value) => typeof value === 'function', 'Must be a function.').optional()

export const credentialChecks = {
  probe: hook<CredentialChecks['probe']>(),
  isProbeGuessed: z.boolean().optional(),
  isRefusal: hook<CredentialChecks['isRefusal']>(),
}

const PLACES = ['headerName', 'queryName', 'basicUserField', 'clientCredentials'] as const

export const apiKeySchema = z
  .object({
    type: z.literal('apikey'),
    headerName: headerName.optional(),
    prefix: z
      .string()
      .regex(/^[!-~]([ -~]*[!-~])?$/, 'Must be a word such as Bearer, with no space around it.')
      .optional(),
    queryName: text.optional(),
    basicUserField: z.string().optional(),
    clientCredentials: z
      .object({
        tokenUrl: httpUrl,
        clientIdField: z.string(),
        scopes: z.array(text).optional(),
        clientAuth: z.enum(['body', 'basic']).optional(),
      })
      .optional(),
    fields: formFields,
    allowedHosts: allowedHosts.optional(),
    ...credentialChecks,
  })
  .superRefine((auth, ctx) => {
    const refuse = (path: string[], message: string) =>
      ctx.addIssue({ code: 'custom', path, message })
    const plainField = (key: string) => auth.fields.find((it) => it.key === key && !it.secret)

    const [place, second] = PLACES.filter((name) => auth[name] !== undefined)
    if (!place)
      refuse(['headerName'], `Missing: say where the key goes, with ${PLACES.join(' or ')}.`)
    if (second) refuse([second], `Set ${place} or ${second}, not both.`)
    if (auth.prefix && !auth.headerName) refuse(['prefix'], 'It needs a headerName.')
    if (auth.basicUserField !== undefined && !plainField(auth.basicUserField)) {
      refuse(['basicUserField'], 'Must be the key of a field that is not secret.')
    }
    const id = auth.clientCredentials && plainField(auth.clientCredentials.clientIdField)
    if (auth.clientCredentials && (!id || id.optional)) {
      const message = 'Must be the key of a field that is neither secret nor optional.'
      refuse(['clientCredentials', 'clientIdField'], message)
    }
  }) satisfies z.ZodType<ApiKeyConfig>

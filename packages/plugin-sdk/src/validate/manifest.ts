import { isRecord } from '@workbench/common'
import { z } from 'zod'
import type { CookieConfig, Integration } from '../manifest.ts'
import { origins } from './addresses.ts'
import { apiKeySchema } from './apikey.ts'
import { check, type ManifestProblem, problemAt, unreadable } from './check.ts'
import { cookieSchema } from './cookie.ts'
import { oauth2Schema } from './oauth2.ts'
import { gitSchema, proxySchema, rawAccessErrors } from './proxy.ts'
import { validateRecipe } from './recipe.ts'
import { snapshot } from './snapshot.ts'
import { text } from './text.ts'

export interface ManifestResult {
  /** A plain copy without the unknown fields. Absent when any problem is an error. */
  integration?: Integration
  problems: ManifestProblem[]
}

const manifestSchema = z.object({
  name: z
    .string()
    .regex(
      /^[a-z\d][\w-]{0,63}$/i,
      'Must be 1 to 64 letters, digits, - or _, and start with a letter or digit: it is used in URLs and paths.',
    ),
  version: text,
  auth: z.discriminatedUnion(
    'type',
    [oauth2Schema, apiKeySchema, cookieSchema, z.object({ type: z.literal('none') })],
    {
      error: 'Must have a `type` of "oauth2", "apikey", "cookie" or "none".',
    },
  ),
  displayName: text.optional(),
  description: z.string().optional(),
  logo: text
    .refine(
      (file) => !/^[/\\]|:/.test(file) && !file.split(/[/\\]/).includes('..'),
      "Must name a file inside the plugin's directory, such as logo.svg.",
    )
    .optional(),
  categories: z.array(text).optional(),
  proxy: proxySchema.optional(),
  git: gitSchema.optional(),
  pinnedOrigins: origins.optional(),
}) satisfies z.ZodType<Integration>

/** Never throws, whatever it is given. */
export function validateManifest(value: unknown): ManifestResult {
  try {
    return checkManifest(snapshot(value))
  } catch (error) {
    return { problems: [unreadable(error)] }
  }
}

function checkManifest(input: unknown): ManifestResult {
  const reconnect = takeRecipe(input)
  const { value: integration, problems } = check<Integration>(manifestSchema, input)
  if (!integration) return { problems }

  const { auth } = integration
  if (auth.type === 'cookie' && reconnect !== undefined) {
    problems.push(...attachRecipe(auth, reconnect))
  }
  const errors = [...rawAccessErrors(integration), ...pinErrors(integration)]
  return errors.length > 0 ? { problems: [...errors, ...problems] } : { integration, problems }
}

/** Each of these would let the credential reach more than the pinned origins. */
function pinErrors({ pinnedOrigins, auth, git }: Integration): ManifestProblem[] {
  const isWider =
    git ||
    ('allowedHosts' in auth && auth.allowedHosts) ||
    (auth.type === 'oauth2' && (auth.instance || auth.personalToken?.allowedHosts))
  const message = 'Cannot go with `allowedHosts`, `instance` or `git`, which name other hosts.'
  return pinnedOrigins && isWider ? [problemAt('error', ['pinnedOrigins'], message)] : []
}

function takeRecipe(manifest: unknown): unknown {
  if (!isRecord(manifest) || !isRecord(manifest.auth) || manifest.auth.type !== 'cookie') return
  const { reconnect, ...auth } = manifest.auth
  manifest.auth = auth
  return reconnect
}

/** A bad recipe is dropped alone, so its errors are only warnings for the manifest. */
function attachRecipe(auth: CookieConfig, reconnect: unknown): ManifestProblem[] {
  const { recipe, problems } = validateRecipe(reconnect, auth)
  if (recipe) auth.reconnect = recipe
  return problems.map(({ severity, field, message }) => {
    const outcome = severity === 'error' ? ' Auto-reconnect is off; manual connect works.' : ''
    return problemAt('warning', ['auth', 'reconnect', ...(field ? [field] : [])], message + outcome)
  })
}

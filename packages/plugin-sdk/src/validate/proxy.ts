import { z } from 'zod'
import type { GitConfig, Integration, ProxyConfig } from '../manifest.ts'
import { HTTP_URL_RULE, isHttpUrl } from './addresses.ts'
import { type ManifestProblem, problemAt } from './check.ts'

const CONFIG_NAME = /\{([\w.-]+)\}/g
const BASE_URL_RULE = `Must be ${HTTP_URL_RULE}, query or fragment. It may name config, as in {instance}/api.`

function isUrlTemplate(template: unknown): boolean {
  if (typeof template !== 'string') return false
  // A name can stand for a whole origin, a port, or part of a host or path.
  const example = template
    .replace(/^\{[\w.-]+\}/, 'https://example.com')
    .replace(/:\{[\w.-]+\}/, ':1')
    .replace(CONFIG_NAME, 'x')
  return isHttpUrl(example) && !/[{}?#]/.test(example)
}

// A glob that could never match would silently leave open the path that it was meant to deny.
function isGlob(glob: string): boolean {
  const parts = glob.split('/').filter(Boolean)
  const isPart = (part: string) => part === '**' || !/\*\*|^\.\.?$|[\s\\?#%{}]/.test(part)
  return parts.length > 0 && parts.every(isPart) && !glob.includes('://')
}

const glob = z
  .string()
  .refine(
    isGlob,
    'Must be a decoded path under the base, such as /projects/*/tokens/**, with no query and no {name}. "**" stands alone between slashes.',
  )

const names = z.array(z.string().regex(/^[\w-]+$/, 'Must be a name of letters, digits, _ and -.'))

export const proxySchema = z.object({
  baseUrl: z.custom<ProxyConfig['baseUrl']>(
    (baseUrl) => typeof baseUrl === 'function' || isUrlTemplate(baseUrl),
    `${BASE_URL_RULE} A function of ctx also works.`,
  ),
  deny: z.array(glob).optional(),
  denyWrites: z.array(glob).optional(),
  writes: z.array(glob).optional(),
  graphql: z.object({ path: glob, deny: names.optional() }).optional(),
  secretFields: z.record(glob, names).optional(),
}) satisfies z.ZodType<ProxyConfig>

const username = z
  .string()
  .regex(/^[^\s:\p{Cc}]+$/u, 'Must be a user name with no colon or white space.')

export const gitSchema = z.object({
  baseUrl: z.string().refine(isUrlTemplate, BASE_URL_RULE),
  username,
  tokenUsername: username.optional(),
}) satisfies z.ZodType<GitConfig>

/** Reports the `proxy` and `git` settings that cannot work with this integration's `auth`. */
export function rawAccessErrors(integration: Integration): ManifestProblem[] {
  const errors = [
    ...unknownConfigNames(integration, 'proxy'),
    ...unknownConfigNames(integration, 'git'),
  ]
  const { git, auth } = integration
  if (git && auth.type !== 'oauth2' && auth.type !== 'apikey') {
    errors.push(problemAt('error', ['git'], 'Git needs a token, so oauth2 or apikey auth.'))
  }
  return errors
}

function unknownConfigNames(integration: Integration, block: 'proxy' | 'git'): ManifestProblem[] {
  const { auth } = integration
  const baseUrl = integration[block]?.baseUrl
  // An OAuth connection can learn config while it signs in, so the manifest does not list it all.
  if (typeof baseUrl !== 'string' || auth.type === 'oauth2') return []
  const fields = auth.type === 'apikey' ? auth.fields.filter((field) => !field.secret) : []
  return [...baseUrl.matchAll(CONFIG_NAME)]
    .filter(([, name]) => !fields.some((field) => field.key === name))
    .map(([name]) =>
      problemAt('error', [block, 'baseUrl'], `${name} is not the key of a non-secret field.`),
    )
}

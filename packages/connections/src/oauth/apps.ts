import { type App, parseInstance } from '@workbench/auth-oauth'
import { CodedError, messageOf, type Records } from '@workbench/common'
import type { Definition } from '@workbench/core'
import type { OAuthConfig } from '@workbench/plugin-sdk'

export type OAuthIntegration = Definition & { auth: OAuthConfig }
export type OAuthApps = ReturnType<typeof createOAuthApps>

/** `family` is the environment's pair for the plugin's whole family. */
export type AppSource = 'environment' | 'admin' | 'family'

export interface OAuthAppsOptions {
  /** The operator's settings, by variable. */
  env: Record<string, string | undefined>
  records: Records<App>
  redirectUriOf(name: string): string
}

export const isOAuth = (integration: Definition): integration is OAuthIntegration =>
  integration.auth.type === 'oauth2'

const variable = (name: string, suffix: string) =>
  `${name.toUpperCase().replace(/\W/g, '_')}_${suffix}`

const pairOf = (name: string) => ({
  clientId: variable(name, 'CLIENT_ID'),
  clientSecret: variable(name, 'CLIENT_SECRET'),
})

export const instancesVariable = (name: string) => variable(name, 'ALLOWED_INSTANCES')

/**
 * The OAuth app of each integration, and the instances that may be shown its secret. Apps go by the
 * definition's id, so an integration that only shares a name never gets one.
 */
export function createOAuthApps({ env, records, redirectUriOf }: OAuthAppsOptions) {
  function fromEnv(name: string, source: AppSource) {
    const names = pairOf(name)
    const clientId = env[names.clientId]
    return clientId ? { clientId, clientSecret: env[names.clientSecret], source } : undefined
  }

  async function find({ id, auth }: OAuthIntegration) {
    const own = fromEnv(id, 'environment')
    if (own) return own
    const entered = await records.get(id)
    if (entered) return { ...entered, source: 'admin' as AppSource }
    return auth.family ? fromEnv(auth.family, 'family') : undefined
  }

  /** Origins, the default first. Nothing for an integration that has no `instance`. */
  function instances({ name, auth }: OAuthIntegration): string[] | undefined {
    if (!auth.instance) return undefined
    const listed = env[instancesVariable(name)]?.split(/[\s,]+/).filter(Boolean) ?? []
    try {
      return [...new Set([auth.instance.default, ...listed].map(parseInstance))]
    } catch (error) {
      throw new CodedError('INVALID_SETTINGS', `${instancesVariable(name)}: ${messageOf(error)}`)
    }
  }

  return {
    find,
    instances,
    redirectUriOf,

    async require(integration: OAuthIntegration): Promise<App> {
      const app = await find(integration)
      if (app) return app
      const { clientId, clientSecret } = pairOf(integration.name)
      throw new CodedError(
        'NO_OAUTH_APP',
        `${integration.name} has no OAuth app. An admin can enter one in the portal, or set ${clientId} and ${clientSecret}.`,
      )
    },

    /** What an admin needs to set the app up. It never holds the secret. */
    async describe(integration: OAuthIntegration) {
      const { name, auth } = integration
      const app = await find(integration)
      return {
        configured: app !== undefined,
        source: app?.source,
        clientId: app?.clientId,
        redirectUri: redirectUriOf(name),
        scopes: auth.scopes,
        variables: {
          ...pairOf(name),
          family: auth.family ? pairOf(auth.family) : undefined,
          allowedInstances: auth.instance && instancesVariable(name),
        },
      }
    },

    /** With the same id and no secret, the stored secret stays: no form can show it again. */
    async save({ id }: OAuthIntegration, { clientId, clientSecret }: App): Promise<void> {
      const stored = await records.get(id)
      const kept = stored?.clientId === clientId ? stored.clientSecret : undefined
      await records.put(id, { clientId, clientSecret: clientSecret || kept })
    },

    remove: ({ id }: OAuthIntegration) => records.delete(id),
  }
}

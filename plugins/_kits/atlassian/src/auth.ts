import type { OAuthConfig } from '@workbench/plugin-sdk'
import { isRefusal } from './errors.ts'

/** A manifest's `auth`: OAuth through the app that the family may share, or an API token. */
export function atlassianAuth(scopes: string[], probe?: OAuthConfig['probe']): OAuthConfig {
  return {
    type: 'oauth2',
    family: 'atlassian',
    authorizationUrl: 'https://auth.atlassian.com/authorize',
    tokenUrl: 'https://auth.atlassian.com/oauth/token',
    authorizationParams: { audience: 'api.atlassian.com', prompt: 'consent' },
    scopes: [...scopes, 'offline_access'],
    allowedHosts: ['api.atlassian.com'],
    deadToken: { statuses: [403] },
    // Jira and Confluence may share an app, and with it the user's one grant.
    replacesScopes: true,
    revocation: { url: 'https://auth.atlassian.com/oauth/revoke', lastOfFamily: true },
    probe,
    isRefusal,
    personalToken: {
      helpUrl: 'https://id.atlassian.com/manage-profile/security/api-tokens',
      basicUserField: 'email',
      allowedHosts: ['{site}.atlassian.net'],
      fields: [
        { key: 'site', label: 'Site', placeholder: 'acme.atlassian.net' },
        { key: 'email', label: 'Email', description: 'The address of your Atlassian account.' },
        { key: 'token', label: 'API token', secret: true },
        {
          key: 'tokenType',
          label: 'Token type',
          description: 'Choose scoped if you picked scopes when you created the token.',
          options: ['unscoped', 'scoped'],
          optional: true,
        },
      ],
    },
  }
}

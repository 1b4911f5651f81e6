import type { OAuthConfig } from '@workbench/plugin-sdk'

export interface GoogleAuthOptions {
  /** Short names, such as `gmail.modify`. */
  scopes: string[]
  allowedHosts: string[]
}

/** The `auth` of a Google plugin's manifest. */
export function googleAuth({ scopes, allowedHosts }: GoogleAuthOptions): OAuthConfig {
  return {
    type: 'oauth2',
    family: 'google',
    authorizationUrl: 'https://accounts.google.com/o/oauth2/v2/auth',
    tokenUrl: 'https://oauth2.googleapis.com/token',
    scopes: scopes.map((scope) => `https://www.googleapis.com/auth/${scope}`),
    allowedHosts,
    // Without both, Google gives no refresh token to a user who has consented before.
    authorizationParams: { access_type: 'offline', prompt: 'consent' },
    // Revoking one token ends the user's grants to the whole Cloud project.
    revocation: {
      url: 'https://oauth2.googleapis.com/revoke',
      clientAuth: 'none',
      lastOfFamily: true,
    },
  }
}

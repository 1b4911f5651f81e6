import { z } from 'zod'

/** The token goes in the fragment, which reaches no server's log. */
export const loginUrl = (publicUrl: string, token: string) => `${publicUrl}/login#${token}`

/** Parsed as a browser would, which reads `//host` and `/\host` as another site. */
function isPortalPath(text: string): boolean {
  const portal = 'https://portal.invalid'
  const url = URL.parse(text, portal)
  return text.startsWith('/') && url?.origin === portal && !url.pathname.startsWith('//')
}

/** Where a sign-in may send the person afterwards. */
export const portalPath = z
  .string()
  .max(4096)
  .refine(isPortalPath, 'Expected a path in the portal, such as /agents.')

export const integrationPage = (name: string) => `/integrations/${encodeURIComponent(name)}`

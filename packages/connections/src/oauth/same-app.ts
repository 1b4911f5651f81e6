import type { Definitions } from '@workbench/core'
import { isOAuth, type OAuthApps, type OAuthIntegration } from './apps.ts'

/** The integrations that sign in through this one's OAuth app, itself included. */
export async function onSameApp(
  { definitions, apps }: { definitions: Definitions; apps: OAuthApps },
  integration: OAuthIntegration,
): Promise<OAuthIntegration[]> {
  const serverOf = ({ auth }: OAuthIntegration) => new URL(auth.tokenUrl).origin
  const { clientId } = await apps.require(integration)
  const candidates = [...new Set([integration, ...definitions.plugins()])]
    .filter(isOAuth)
    .filter((other) => serverOf(other) === serverOf(integration))
  const theirApps = await Promise.all(candidates.map((other) => apps.find(other)))
  return candidates.filter((_, index) => theirApps[index]?.clientId === clientId)
}

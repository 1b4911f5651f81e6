import type { Registry } from '@workbench/registry'
import { isOAuth, type OAuthApps, type OAuthIntegration } from './apps.ts'

/** The integrations that sign in through this one's OAuth app, itself included. */
export async function onSameApp(
  { registry, apps }: { registry: Registry; apps: OAuthApps },
  integration: OAuthIntegration,
): Promise<OAuthIntegration[]> {
  const serverOf = ({ auth }: OAuthIntegration) => new URL(auth.tokenUrl).origin
  const { clientId } = await apps.require(integration)
  const candidates = registry
    .integrations()
    .filter(isOAuth)
    .filter((other) => serverOf(other) === serverOf(integration))
  const theirApps = await Promise.all(candidates.map((other) => apps.find(other)))
  return candidates.filter((_, index) => theirApps[index]?.clientId === clientId)
}

import { memoryRecords } from '@workbench/common'
import { createOAuthApps, isOAuth } from '@workbench/connections'
import { pluginDefinition } from '@workbench/core'
import type { Registry } from '@workbench/registry'
import type { Inspection } from '@workbench/store'
import { publicUrlOf, type Settings } from '../../config/settings.ts'
import { callbackUrlOf } from '../../oauth/service.ts'
import { type Finding, fault, note, ok } from './finding.ts'

export async function checkOAuthApps(
  settings: Settings,
  registry: Registry,
  inspection: Inspection | undefined,
): Promise<Finding[]> {
  const { env } = settings
  const apps = createOAuthApps({
    env,
    records: inspection?.records('oauth-app') ?? memoryRecords(),
    redirectUriOf: (name) => callbackUrlOf(publicUrlOf(settings), name),
  })
  const findings: Finding[] = []
  const missing: string[] = []

  for (const integration of registry
    .integrations()
    .map((it) => pluginDefinition(it))
    .filter(isOAuth)) {
    const { name } = integration
    // It throws on a list that would stop the server's start.
    apps.instances(integration)
    const app = await apps.find(integration)
    const { variables, redirectUri } = await apps.describe(integration)
    const pairs = variables.family ? [variables, variables.family] : [variables]
    const half = pairs.find((pair) => env[pair.clientSecret] && !env[pair.clientId])

    if (half) {
      findings.push(fault(`${name} ignores ${half.clientSecret}. Set ${half.clientId} too.`))
    } else if (!app) {
      missing.push(name)
    } else if (app.clientSecret) {
      findings.push(ok(`${name} has one. It must list the redirect URI ${redirectUri}`))
    } else {
      findings.push(note(`${name} has no client secret. Add it, unless the app is a public one.`))
    }
  }
  if (missing.length > 0) {
    const advice = 'Enter one in the portal, or set <NAME>_CLIENT_ID and <NAME>_CLIENT_SECRET.'
    findings.push(note(`None for ${missing.join(', ')}.\n${advice}`))
  }
  return findings
}

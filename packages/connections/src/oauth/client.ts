import { atInstance, type Client, parseInstance } from '@workbench/auth-oauth'
import { type Clock, CodedError } from '@workbench/common'
import { type Network, networkFor } from '../destinations.ts'
import { instancesVariable, type OAuthApps, type OAuthIntegration } from './apps.ts'

export type ClientOf = (
  integration: OAuthIntegration,
  instance: string | undefined,
) => Promise<Client>

/** Every use of an app's secret starts here, so none goes to an instance that is not listed. */
export function createClients(apps: OAuthApps, network: Network, now?: Clock): ClientOf {
  return async (integration, instance) => {
    const { name, auth } = integration
    if (instance && !apps.instances(integration)?.includes(instance)) {
      throw new CodedError(
        'INSTANCE_NOT_ALLOWED',
        `${name} may not sign in at ${instance}. An admin can add it to ${instancesVariable(name)}.`,
      )
    }
    const { clientId, clientSecret } = await apps.require(integration)
    const provider =
      instance && auth.instance
        ? atInstance(auth, parseInstance(auth.instance.default), instance)
        : auth
    const fetch = networkFor(integration, network).trusted
    return { provider, clientId, clientSecret, redirectUri: apps.redirectUriOf(name), fetch, now }
  }
}

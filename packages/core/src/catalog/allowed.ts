import { CodedError } from '@workbench/common'
import { allowsIntegration, type EffectivePolicy } from '@workbench/policy'

export function requireAllowed(policy: EffectivePolicy, integration: string): void {
  if (allowsIntegration(policy, integration)) return
  throw new CodedError(
    'NOT_ALLOWED',
    `This agent may not use ${integration}. Its user can change that in the portal.`,
  )
}

export const integrationNotFound = (name: string) =>
  new CodedError(
    'INTEGRATION_NOT_FOUND',
    `No integration is named ${JSON.stringify(name.slice(0, 100))}. List the integrations to see their names.`,
  )

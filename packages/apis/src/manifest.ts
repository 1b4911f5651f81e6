import { authConfigOf, type CheckedApi, credentialChecksOf } from '@workbench/api-tools'
import type { Definitions, Manifest } from '@workbench/core'
import { serviceNameOf } from './search-docs.ts'
import { type ApiSpec, originsOf } from './spec.ts'

export const checkedApiOf = ({ baseUrl, document, signIn }: ApiSpec): CheckedApi => ({
  format: document.format,
  baseUrl,
  probe: signIn.kind === 'client-credentials' ? undefined : document.probe,
})

export const aboutOf = ({ document, given }: ApiSpec) => ({
  version: document.version ?? '1',
  // A GraphQL schema has no title, so the API goes by the name that it was given.
  displayName:
    given.displayName ??
    (document.format === 'graphql' ? undefined : serviceNameOf(document.title)),
  description: given.description ?? document.description,
  categories: given.categories,
})

/** It has no `proxy`, since raw access would reach the operations that are switched off. */
export function manifestOf(
  spec: ApiSpec,
  changingToolsOf: Definitions['changingToolsOf'],
): Manifest {
  const { signIn, loan } = spec
  return {
    ...aboutOf(spec),
    auth: loan
      ? { type: 'lent', id: loan.id, name: loan.name, changingTools: changingToolsOf(loan.id) }
      : authConfigOf(signIn, credentialChecksOf(checkedApiOf(spec))),
    pinnedOrigins: originsOf(spec),
  }
}

import { ChevronLeft, Unplug } from 'lucide-react'
import { Link, useParams } from 'wouter'
import { codeOf } from '../../api/errors.ts'
import { type Integration, isPlugin, useIntegration } from '../../api/integrations.ts'
import { ConsentOutcome } from '../../connecting/consent-outcome.tsx'
import { HealthBadge } from '../../connecting/health.tsx'
import { Logo } from '../../connecting/logo.tsx'
import { CookieSections } from '../../cookie/sections.tsx'
import { KINDS } from '../../kinds/table.ts'
import { useUser } from '../../session/signed-in.tsx'
import { ToolChanges } from '../../tool-changes/section.tsx'
import { ButtonLink } from '../../ui/button.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Page } from '../../ui/page.tsx'
import { Emblem, Prompt } from '../../ui/prompt.tsx'
import { Accounts } from './accounts.tsx'
import { OAuthAppSection } from './oauth-app-section.tsx'
import { Settings } from './settings.tsx'
import { Tools } from './tools.tsx'

export function IntegrationPage() {
  const integration = useIntegration(useParams<{ name: string }>().name)
  if (codeOf(integration.error) === 'INTEGRATION_NOT_FOUND') {
    return (
      <Prompt
        lead={<Emblem icon={Unplug} />}
        title="There is no such integration"
        description="Its name may be misspelt, or it was removed, or its plugin failed to load."
      >
        <ButtonLink href="/integrations">Go to Integrations</ButtonLink>
      </Prompt>
    )
  }
  return (
    <>
      <Link
        href="/integrations"
        className="-ml-1 mb-4 flex w-fit items-center gap-0.5 text-muted hover:text-ink"
      >
        <ChevronLeft />
        All integrations
      </Link>
      <Loaded query={integration}>{(loaded) => <Details integration={loaded} />}</Loaded>
    </>
  )
}

function Details({ integration }: { integration: Integration }) {
  const { admin } = useUser()
  const { displayName, description, authType } = integration
  const { Sections, Tools: ToolsOfKind = Tools } = KINDS.get(integration.kind) ?? {}
  return (
    <Page
      title={displayName}
      description={description}
      lead={<Logo of={integration} large />}
      action={<HealthBadge of={integration} />}
    >
      <ConsentOutcome integration={integration} />
      {!isPlugin(integration) && <ToolChanges integration={integration} />}
      <Accounts integration={integration} />
      {(admin || integration.canManage) && authType === 'oauth2' && (
        <OAuthAppSection integration={integration} />
      )}
      {Sections && <Sections integration={integration} />}
      <CookieSections integration={integration} />
      {!isPlugin(integration) && <Settings integration={integration} />}
      <ToolsOfKind integration={integration} />
    </Page>
  )
}

import { useState } from 'react'
import { type Grant, type Key, useAgents } from '../../api/agents.ts'
import { type IntegrationSummary, useIntegrations } from '../../api/integrations.ts'
import { Loaded } from '../../ui/loaded.tsx'
import { Page } from '../../ui/page.tsx'
import { Attention } from './attention.tsx'
import { useLastCaller } from './calls.ts'
import { CallsChart } from './chart.tsx'
import { Overview } from './overview.tsx'
import { progressOf } from './progress.ts'
import { Steps } from './steps.tsx'

export function HomePage() {
  const integrations = useIntegrations()
  const agents = useAgents()
  const lastCaller = useLastCaller()
  return (
    <Loaded query={integrations}>
      {(all) => (
        <Loaded query={agents}>
          {(loaded) => (
            <Loaded query={lastCaller}>
              {(name) => <Home integrations={all} lastCaller={name} {...loaded} />}
            </Loaded>
          )}
        </Loaded>
      )}
    </Loaded>
  )
}

function Home({
  integrations,
  keys,
  grants,
  lastCaller,
}: {
  integrations: IntegrationSummary[]
  keys: Key[]
  grants: Grant[]
  lastCaller: string | null
}) {
  const progress = progressOf(integrations, [...grants, ...keys], lastCaller)
  // Decided on arrival, so that the last step is seen to complete.
  const [isNew] = useState(!progress.isDone)

  return isNew ? (
    <Page
      title="Welcome to workbench"
      description="Three steps, and your agent can act in your services without holding a credential."
    >
      <Attention integrations={integrations} keys={keys} hideWhenEmpty />
      <Steps integrations={integrations} progress={progress} />
      {/* Someone who uses only tools that need no sign-in never finishes the steps. */}
      {progress.caller && <CallsChart />}
    </Page>
  ) : (
    <Page title="Home">
      <Attention integrations={integrations} keys={keys} />
      <CallsChart />
      <Overview progress={progress} />
    </Page>
  )
}

import { Bot, KeyRound, Plus } from 'lucide-react'
import { AgentConfig } from '../../access/agent-config.tsx'
import { CeilingNotice } from '../../access/ceiling-notice.tsx'
import { useAgents } from '../../api/agents.ts'
import { DialogButton } from '../../ui/dialog.tsx'
import { Empty, List } from '../../ui/list.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Page, Section } from '../../ui/page.tsx'
import { CreateKey } from './create-key.tsx'
import { GrantRow, KeyRow } from './rows.tsx'

export function AgentsPage() {
  const agents = useAgents()
  const createKey = (
    <DialogButton label="Create key" icon={Plus} title="Create an API key" wide>
      {(close) => <CreateKey close={close} />}
    </DialogButton>
  )

  return (
    <Page title="Agents" description="What can act as you, and how far.">
      <CeilingNotice />
      <Section
        title="Add an agent"
        description="It signs in through your browser, and needs no key."
      >
        <div className="card p-4">
          <AgentConfig />
        </div>
      </Section>
      <Loaded query={agents}>
        {({ grants, keys }) => (
          <>
            <Section title="Signed-in agents">
              {grants.length === 0 ? (
                <Empty icon={Bot} title="No agent has signed in">
                  Add one as above. It appears here once you allow it.
                </Empty>
              ) : (
                <List>
                  {grants.map((grant) => (
                    <GrantRow key={grant.id} grant={grant} />
                  ))}
                </List>
              )}
            </Section>
            <Section title="API keys" action={createKey}>
              {keys.length === 0 ? (
                <Empty icon={KeyRound} title="No keys">
                  Create one for a script, or for an agent that cannot open a browser.
                </Empty>
              ) : (
                <List>
                  {keys.map((key) => (
                    <KeyRow key={key.id} apiKey={key} />
                  ))}
                </List>
              )}
            </Section>
          </>
        )}
      </Loaded>
    </Page>
  )
}

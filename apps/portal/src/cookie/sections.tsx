import type { Integration } from '../api/integrations.ts'
import { List } from '../ui/list.tsx'
import { Section } from '../ui/page.tsx'
import { AutoReconnect } from './auto-reconnect.tsx'
import { SessionRows } from './session-rows.tsx'

const UNCHECKED =
  'There is no probe for this site, so workbench holds these cookies but cannot check that the site accepts them.'

/** What a cookie integration's page adds for its accounts. */
export function CookieSections({ integration }: { integration: Integration }) {
  const { auth, accounts } = integration
  if (auth.type !== 'cookie') return null
  // With a recipe, picking vault entries is a way to connect the first account.
  const labels = accounts.length > 0 ? accounts.map(({ account }) => account) : ['default']
  return (
    <>
      {auth.reconnect && (
        <Section
          title="Auto-reconnect"
          description={
            accounts.length > 0
              ? 'When the site ends your session, workbench logs in again with entries from your vault.'
              : 'Or pick entries from your vault, and workbench logs in by itself: now, and whenever the site ends your session.'
          }
        >
          {labels.map((account) => (
            <AutoReconnect key={account} integration={integration} account={account} />
          ))}
        </Section>
      )}
      {accounts.length > 0 && (
        <Section title="Session" description={auth.session?.probe ? undefined : UNCHECKED}>
          {accounts.map(({ account }) => (
            <List key={account}>
              <SessionRows integration={integration} account={account} />
            </List>
          ))}
        </Section>
      )}
    </>
  )
}

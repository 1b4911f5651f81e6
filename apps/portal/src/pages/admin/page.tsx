import { Page } from '../../ui/page.tsx'
import { BlockedDomains } from './blocked-domains.tsx'
import { Ceiling } from './ceiling.tsx'
import { People } from './people.tsx'
import { Plugins } from './plugins.tsx'

export function AdminPage() {
  return (
    <Page title="Admin" description="Who can use this workbench, how far, and what it has loaded.">
      <People />
      <Ceiling />
      <BlockedDomains />
      <Plugins />
    </Page>
  )
}

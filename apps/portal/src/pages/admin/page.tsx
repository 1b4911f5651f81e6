import { Page } from '../../ui/page.tsx'
import { Ceiling } from './ceiling.tsx'
import { People } from './people.tsx'
import { Plugins } from './plugins.tsx'

export function AdminPage() {
  return (
    <Page title="Admin" description="Who can use this workbench, how far, and what it has loaded.">
      <People />
      <Ceiling />
      <Plugins />
    </Page>
  )
}

import { Eraser } from 'lucide-react'
import { api } from '../../api/client.ts'
import { NoChromium } from '../../live/no-chromium.tsx'
import { type BrowserStatus, useBrowserStatus } from '../../live/status.ts'
import { ConfirmButton } from '../../ui/confirm.tsx'
import { IconTile, List, Row } from '../../ui/list.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Page, Section } from '../../ui/page.tsx'
import { count } from '../../ui/text.ts'
import { AgentView } from './agent-view.tsx'

const POLL_MS = 2000
const SITES_SHOWN = 12

export function BrowserPage() {
  return (
    <Page title="Browser" description="Watch the browser that your agents use, or take it over.">
      <Loaded query={useBrowserStatus(POLL_MS)}>
        {(status) => (
          <>
            {status.available ? (
              <AgentView status={status} />
            ) : (
              <NoChromium title="The browser needs Chromium" />
            )}
            <Profile sites={status.sites} />
          </>
        )}
      </Loaded>
    </Page>
  )
}

function Profile({ sites }: Pick<BrowserStatus, 'sites'>) {
  const more = sites.length - SITES_SHOWN
  return (
    <Section title="Profile" description="Cookies and site storage are kept between visits.">
      <List>
        <Row
          lead={<IconTile icon={Eraser} />}
          title={sites.length > 0 ? `Data from ${count(sites.length, 'site')}` : 'No site data'}
          detail={sites.slice(0, SITES_SHOWN).join(', ') + (more > 0 ? ` and ${more} more` : '')}
        >
          <ConfirmButton
            verb="Reset"
            subject="the browser"
            action={() => api.browser.reset.$post()}
          >
            This closes every tab, and deletes the cookies and site storage of your agents' browser
            and of your own logins. Connections stay, and the cookies that you share from one come
            back until you stop sharing them.
          </ConfirmButton>
        </Row>
      </List>
    </Section>
  )
}

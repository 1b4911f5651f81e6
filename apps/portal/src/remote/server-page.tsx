import { Globe, Wrench } from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import { useLocation } from 'wouter'
import { queryClient } from '../api/cache.ts'
import type { Integration } from '../api/integrations.ts'
import { Logo } from '../connecting/logo.tsx'
import { Badge } from '../ui/badge.tsx'
import { DialogButton } from '../ui/dialog.tsx'
import { Empty, IconTile, List, Row } from '../ui/list.tsx'
import { Notice } from '../ui/notice.tsx'
import { Page, Section } from '../ui/page.tsx'
import { EditForm } from './edit-form.tsx'
import { hasKey, type Server } from './queries.ts'
import { RemoveButton } from './remove-button.tsx'
import { SignInPanel } from './sign-in-panel.tsx'
import { StatusBadge } from './status-badge.tsx'

const TOOLS_POLL_MS = 2000

interface Props {
  integration: Integration
  server: Server
  /** The list of its tools, shown once there are any. */
  tools: ReactNode
}

export function ServerPage({ integration, server, tools }: Props) {
  const { displayName, description } = integration
  return (
    <Page title={displayName} description={description} lead={<Logo of={integration} large />}>
      <section className="card grid grid-cols-1 gap-x-10 gap-y-4 p-5 lg:grid-cols-[2fr_3fr]">
        <div>
          <div className="flex items-center gap-2">
            <h2 className="font-semibold text-[0.9375rem]">Status</h2>
            <StatusBadge of={server} />
          </div>
          <p className="mt-0.5 text-muted">
            {hasKey(server)
              ? 'Its key stays in workbench. Agents never see it.'
              : 'A sign-in is yours alone, and stays in workbench. Your agents never see its tokens.'}
          </p>
        </div>
        <SignInPanel server={server} />
      </section>
      <Settings server={server} />
      {integration.tools.length > 0 && integration.incomplete && (
        <Notice tone="warn">{integration.incomplete.message}</Notice>
      )}
      {integration.tools.length > 0 ? tools : <NoTools integration={integration} />}
    </Page>
  )
}

function Settings({ server }: { server: Server }) {
  const { name, shownUrl, shared, canManage, headerNames, clientId, issuer } = server
  const [, navigate] = useLocation()
  const details = [
    headerNames.length > 0 && `Headers: ${headerNames.join(', ')}`,
    clientId && `OAuth app: ${clientId}`,
    issuer && `Issuer: ${issuer}`,
  ]
  return (
    <Section
      title="Server"
      description={
        <>
          Agents find its tools in workbench, or use it alone at{' '}
          <code className="inline-code">
            {location.origin}/mcp/{name}
          </code>
        </>
      }
    >
      <List>
        <Row
          lead={<IconTile icon={Globe} />}
          title={shownUrl}
          badges={<Badge>{shared ? 'For everyone' : 'Only you'}</Badge>}
          detail={details.filter(Boolean).join(' · ')}
        >
          {canManage && (
            <>
              <DialogButton label="Edit" title={`Edit ${name}`} wide>
                {(close) => <EditForm server={server} close={close} />}
              </DialogButton>
              <RemoveButton server={server} onRemoved={() => navigate('/integrations')} />
            </>
          )}
        </Row>
      </List>
    </Section>
  )
}

function NoTools({ integration: { name, connected } }: { integration: Integration }) {
  useToolsArrival(name, connected)
  return (
    <Section title="Tools">
      <Empty icon={Wrench} title="No tools yet">
        {connected
          ? 'They show up here as soon as the server lists any.'
          : 'They show up here once workbench can use the server.'}
      </Empty>
    </Section>
  )
}

/** workbench lists a server's tools in the background, so the page asks until they are there. */
function useToolsArrival(name: string, isExpected: boolean) {
  useEffect(() => {
    if (!isExpected) return
    const reload = () => queryClient.invalidateQueries({ queryKey: ['integrations', name] })
    const timer = setInterval(reload, TOOLS_POLL_MS)
    return () => clearInterval(timer)
  }, [name, isExpected])
}

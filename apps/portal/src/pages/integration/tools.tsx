import { SearchX, Wrench } from 'lucide-react'
import { useState } from 'react'
import { EffectBadge } from '../../access/effect-badge.tsx'
import { type Integration, isPlugin, needsConnecting } from '../../api/integrations.ts'
import { KINDS } from '../../kinds/table.ts'
import { DialogButton } from '../../ui/dialog.tsx'
import { SearchField } from '../../ui/field.tsx'
import { Empty, List, Row } from '../../ui/list.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Section } from '../../ui/page.tsx'
import { count, matches } from '../../ui/text.ts'
import { TryForm } from './try-form.tsx'

const SEARCH_FROM = 7

export function Tools({ integration }: { integration: Integration }) {
  const [search, setSearch] = useState('')
  const { tools, kind } = integration
  const ToolActions = KINDS.get(kind)?.ToolActions
  const shown = tools.filter(({ name, description }) => matches(search, [name, description]))

  if (tools.length === 0) {
    return (
      <Section title="Tools">
        {integration.connected && <Incomplete integration={integration} />}
        <Empty icon={Wrench} title="No tools yet">
          {whyNoTools(integration)}
        </Empty>
      </Section>
    )
  }
  const when = integration.health.state === 'unreachable' ? ' once it answers again' : ''
  return (
    <Section
      title="Tools"
      description={`Your agents can call ${count(tools.length, 'tool')} here${when}.`}
    >
      <Incomplete integration={integration} />
      {tools.length >= SEARCH_FROM && (
        <SearchField label="Search tools" value={search} onChange={setSearch} />
      )}
      {shown.length === 0 ? (
        <Empty icon={SearchX} title="No tool found">
          Try another word.
        </Empty>
      ) : (
        <List>
          {shown.map((tool) => (
            <Row
              key={tool.name}
              title={<code className="text-[0.8125rem]">{tool.name}</code>}
              badges={<EffectBadge effect={tool.effect} varies={tool.effectVaries} />}
              detail={<span className="line-clamp-2">{tool.description}</span>}
            >
              {ToolActions && <ToolActions integration={integration} tool={tool.name} />}
              <DialogButton
                label="Try"
                aria-label={`Try ${tool.name}`}
                title={tool.name}
                description={tool.description}
                wide
              >
                {() => <TryForm integration={integration} tool={tool} />}
              </DialogButton>
            </Row>
          ))}
        </List>
      )}
    </Section>
  )
}

function whyNoTools(integration: Integration) {
  if (isPlugin(integration)) return 'Its plugin exports none. Load problems are on the Admin page.'
  return needsConnecting(integration)
    ? 'They show up here once it is connected.'
    : 'They show up here as soon as it lists any.'
}

function Incomplete({ integration }: { integration: Integration }) {
  const { incomplete, displayName, health } = integration
  if (!incomplete) return null
  // The API's message is for an agent. In these two cases the page already shows the cause.
  let { message } = incomplete
  if (incomplete.code === 'NOT_CONNECTED') {
    message = `Connect ${displayName} to see its current tools.`
  } else if (health.state === 'unreachable') {
    message = `These are the tools that ${displayName} listed when it last answered.`
  }
  return (
    <Notice tone="warn" title="This list may be incomplete">
      {message}
    </Notice>
  )
}

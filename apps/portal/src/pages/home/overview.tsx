import { Bot, KeyRound } from 'lucide-react'
import { Link } from 'wouter'
import { LastUse } from '../../access/last-use.tsx'
import { HealthBadge } from '../../connecting/health.tsx'
import { Logo } from '../../connecting/logo.tsx'
import { IconTile, List, Row } from '../../ui/list.tsx'
import { Section } from '../../ui/page.tsx'
import type { Progress } from './progress.ts'

const RECENT_AGENTS = 5

const more = (href: string, label: string) => (
  <Link href={href} className="shrink-0 text-muted hover:text-ink">
    {label}
  </Link>
)

export function Overview({ progress: { services, agents } }: { progress: Progress }) {
  return (
    <div className="grid grid-cols-1 items-start gap-x-6 gap-y-8 lg:grid-cols-2">
      <Section title="Your services" action={more('/integrations', 'All integrations')}>
        <List>
          {services.map((service) => (
            <Row
              key={service.name}
              lead={<Logo of={service} />}
              title={
                <Link href={`/integrations/${service.name}`} className="hover:underline">
                  {service.displayName}
                </Link>
              }
              badges={<HealthBadge of={service} />}
              detail={
                service.accounts.map(({ account }) => account).join(', ') || service.description
              }
            />
          ))}
        </List>
      </Section>
      <Section title="Recent agents" action={more('/agents', 'All agents')}>
        <List>
          {agents.slice(0, RECENT_AGENTS).map((agent) => (
            <Row
              key={agent.id}
              lead={<IconTile icon={'hint' in agent ? KeyRound : Bot} />}
              title={agent.name}
              detail={<LastUse at={agent.lastUsedAt} />}
            />
          ))}
        </List>
      </Section>
    </div>
  )
}

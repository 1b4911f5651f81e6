import { visible } from '@workbench/policy/visible'
import { CircleCheck } from 'lucide-react'
import { useDisplayName } from '../../access/display-name.ts'
import { EffectBadge } from '../../access/effect-badge.tsx'
import { Badge } from '../../ui/badge.tsx'
import { ButtonLink } from '../../ui/button.tsx'
import { Empty, List, Row } from '../../ui/list.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Page, Section } from '../../ui/page.tsx'
import { Time } from '../../ui/time.tsx'
import { type Approval, useApprovals } from './queries.ts'
import { wordsFor } from './words.ts'

function Status(approval: Approval) {
  const { title, tone } = wordsFor(approval)
  return approval.status !== 'pending' && <Badge tone={tone}>{title}</Badge>
}

export function ApprovalsPage() {
  return (
    <Page title="Approvals" description="Calls that your agents may make only if you say so.">
      <Loaded query={useApprovals()}>
        {(all) => {
          const waiting = all.filter(({ status }) => status === 'pending')
          const answered = all.filter(({ status }) => status !== 'pending')
          return (
            <>
              <Section title="Waiting for you">
                {waiting.length > 0 ? (
                  <Calls approvals={waiting} />
                ) : (
                  <Empty icon={CircleCheck} title="Nothing is waiting">
                    When an agent is set to ask first, its calls appear here. Set that on the Agents
                    page.
                  </Empty>
                )}
              </Section>
              {answered.length > 0 && (
                <Section title="Just answered">
                  <Calls approvals={answered} />
                </Section>
              )}
            </>
          )
        }}
      </Loaded>
    </Page>
  )
}

function Calls({ approvals }: { approvals: Approval[] }) {
  const displayName = useDisplayName()
  return (
    <List>
      {approvals.map((approval) => {
        const { id, agent, integration, tool, effect, status, createdAt } = approval
        return (
          <Row
            key={id}
            title={<code className="text-[0.8125rem]">{visible(tool)}</code>}
            badges={
              <>
                <EffectBadge effect={effect} />
                <Status {...approval} />
              </>
            }
            detail={
              <>
                <bdi>{visible(agent.name)}</bdi> · <bdi>{displayName(integration)}</bdi> · Asked{' '}
                <Time at={createdAt} />
              </>
            }
          >
            <ButtonLink
              href={`/approvals/${id}`}
              variant={status === 'pending' ? 'primary' : 'plain'}
            >
              {status === 'pending' ? 'Review' : 'View'}
            </ButtonLink>
          </Row>
        )
      })}
    </List>
  )
}

import { Bot, KeyRound } from 'lucide-react'
import { AccessSummary } from '../../access/access-summary.tsx'
import { LastUse } from '../../access/last-use.tsx'
import { type Grant, hasExpired, type Key } from '../../api/agents.ts'
import { api } from '../../api/client.ts'
import { Badge } from '../../ui/badge.tsx'
import { ConfirmButton } from '../../ui/confirm.tsx'
import { IconTile, Row } from '../../ui/list.tsx'
import { Time } from '../../ui/time.tsx'
import { EditButton } from './edit.tsx'

export function GrantRow({ grant }: { grant: Grant }) {
  const { id, name, clientHost, redirectHost } = grant
  return (
    <Row
      lead={<IconTile icon={Bot} />}
      title={name}
      badges={<span className="text-muted text-xs">{clientHost ?? redirectHost}</span>}
      detail={<Usage {...grant} />}
    >
      <EditButton agent={grant} />
      <ConfirmButton
        verb="Revoke"
        subject={name}
        action={() => api.agents[':id'].$delete({ param: { id } })}
      >
        It loses access at once, and must sign in again to get it back.
      </ConfirmButton>
    </Row>
  )
}

export function KeyRow({ apiKey }: { apiKey: Key }) {
  const { id, name, hint, expiresAt } = apiKey
  const expired = hasExpired(apiKey)
  return (
    <Row
      lead={<IconTile icon={KeyRound} />}
      title={name}
      badges={
        <>
          <code className="text-muted text-xs">{hint}…</code>
          {expiresAt && (
            <Badge tone={expired ? 'bad' : 'neutral'}>
              {expired ? 'Expired' : 'Expires'} <Time at={expiresAt} />
            </Badge>
          )}
        </>
      }
      detail={<Usage {...apiKey} />}
    >
      <EditButton agent={apiKey} />
      <ConfirmButton
        verb="Revoke"
        subject={name}
        action={() => api.keys[':id'].$delete({ param: { id } })}
      >
        Whatever uses this key loses access at once. A revoked key cannot be restored.
      </ConfirmButton>
    </Row>
  )
}

function Usage({ policy, lastUsedAt }: Key | Grant) {
  return (
    <>
      <AccessSummary policy={policy} /> · <LastUse at={lastUsedAt} />
    </>
  )
}

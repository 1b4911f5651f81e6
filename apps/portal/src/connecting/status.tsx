import { type IntegrationSummary, isDead } from '../api/integrations.ts'
import { Badge } from '../ui/badge.tsx'

export function Status({ of: { authType, accounts } }: { of: IntegrationSummary }) {
  if (authType === 'none') return <Badge tone="good">Ready</Badge>
  if (accounts.some(isDead)) return <Badge tone="warn">Needs reconnecting</Badge>
  if (accounts.length === 0) return <Badge>Not connected</Badge>
  return (
    <Badge tone="good">{accounts.length > 1 ? `${accounts.length} accounts` : 'Connected'}</Badge>
  )
}

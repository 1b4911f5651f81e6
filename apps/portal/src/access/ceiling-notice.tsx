import { useCeiling } from '../api/agents.ts'
import { Notice } from '../ui/notice.tsx'
import { AccessSummary } from './access-summary.tsx'
import { isLimited } from './rules.ts'

export function CeilingNotice() {
  const ceiling = useCeiling().data
  if (!ceiling || !isLimited(ceiling)) return null
  return (
    <Notice title="An admin limits every agent">
      <AccessSummary policy={ceiling} />. Where that is stricter, it holds.
    </Notice>
  )
}

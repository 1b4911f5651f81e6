import { Badge } from '../ui/badge.tsx'
import type { Effect } from './rules.ts'

const BADGES = {
  read: <Badge>Reads</Badge>,
  write: <Badge tone="info">Writes</Badge>,
  destructive: <Badge tone="bad">Destructive</Badge>,
}

/** A tool that `varies` may read in one call and destroy in the next. */
export function EffectBadge({ effect, varies }: { effect: Effect; varies?: boolean }) {
  return varies ? <Badge tone="warn">Varies by call</Badge> : BADGES[effect]
}

import { LoaderCircle } from 'lucide-react'
import { Button } from '../ui/button.tsx'
import type { Phase } from './use-view.ts'

interface Props {
  phase: Exclude<Phase, 'live'>
  endReason: string
  onReopen(): void
}

/** Covers the picture while it is not current. */
export function Curtain({ phase, endReason, onReopen }: Props) {
  return (
    <div
      role="status"
      aria-busy={phase === 'connecting'}
      className="absolute inset-0 grid content-center justify-items-center gap-1 bg-surface/90 p-4 text-center backdrop-blur-xs"
    >
      {phase === 'ended' ? (
        <>
          <p className="font-medium">The live view has ended</p>
          <p className="mb-2 max-w-sm text-muted">{endReason}</p>
          <Button onClick={onReopen}>Open it again</Button>
        </>
      ) : (
        <p className="flex items-center gap-2 text-muted">
          <LoaderCircle className="motion-safe:animate-spin" />
          {phase === 'connecting' ? 'Connecting…' : 'The connection dropped. Reconnecting…'}
        </p>
      )}
    </div>
  )
}

import { useEffect, useState } from 'react'
import { Button } from '../ui/button.tsx'
import { Notice } from '../ui/notice.tsx'
import type { Expiry } from './use-view.ts'

const WARN_SECONDS = 120

/** Warns in the last minutes before a private window closes. */
export function ExpiryWarning({ at, canExtend, onExtend }: Expiry & { onExtend(): void }) {
  const [now, setNow] = useState(Date.now)
  useEffect(() => {
    const ticking = setInterval(() => setNow(Date.now()), 1000)
    return () => clearInterval(ticking)
  }, [])

  const seconds = Math.max(0, Math.round((at - now) / 1000))
  if (seconds > WARN_SECONDS) return null
  return (
    <Notice
      tone="warn"
      title={`This window closes in less than ${seconds > 60 ? 'two minutes' : 'a minute'}`}
      action={canExtend && <Button onClick={onExtend}>Keep it open</Button>}
    >
      {canExtend
        ? 'What you have done in it would be lost.'
        : 'It cannot stay open for longer, so finish now.'}{' '}
      {/* A timer is not read out each time it changes. */}
      <span role="timer" aria-live="off" className="tabular-nums">
        {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, '0')} left.
      </span>
    </Notice>
  )
}

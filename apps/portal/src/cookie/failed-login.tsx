import { Link } from 'wouter'
import { Notice } from '../ui/notice.tsx'
import { type AccountProps, useReconnect } from './routes.ts'
import { REASONS } from './run-words.ts'

/** Tells someone who is asked to log in by hand why workbench could not do it for them. */
export function FailedLogin(props: AccountProps) {
  const { session, latestRun } = useReconnect(props).data ?? {}
  const reason = latestRun?.outcome === 'failed' && latestRun.reason
  if (session === 'connected' || !reason) return null
  return (
    <Notice tone="warn" title={`workbench could not log in by itself: ${REASONS[reason]}`}>
      {reason === 'CREDENTIALS_REFUSED' ? (
        <>
          If your password has changed, log in with the new one, or{' '}
          <Link href="/vault" className="link">
            correct it in your vault
          </Link>{' '}
          and have your agent try again.
        </>
      ) : (
        latestRun.message
      )}
    </Notice>
  )
}

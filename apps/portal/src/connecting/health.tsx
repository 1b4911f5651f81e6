import {
  hasLostLender,
  type Integration,
  type IntegrationSummary,
  needsReconnect,
  useHealthCheck,
} from '../api/integrations.ts'
import { Badge } from '../ui/badge.tsx'
import { Button } from '../ui/button.tsx'
import { Notice } from '../ui/notice.tsx'

export function HealthBadge({ of }: { of: IntegrationSummary }) {
  const { health, accounts } = of
  const { state, problem } = health
  if (state === 'unchecked') return <Badge>Checking</Badge>
  if (hasLostLender(of)) return <Badge tone="bad">Sign-in is gone</Badge>
  if (state === 'unreachable') return <Badge tone="bad">Unreachable</Badge>
  if (state === 'needs_reconnect' || accounts.some(needsReconnect)) {
    return <Badge tone="warn">Needs reconnecting</Badge>
  }
  if (state === 'needs_sign_in') {
    const hasFailed = problem && problem.code !== 'NOT_SIGNED_IN'
    return hasFailed ? <Badge tone="warn">Sign-in failed</Badge> : <Badge>Not connected</Badge>
  }
  if (accounts.every(({ config }) => config.firstLogin)) return <Badge tone="good">Ready</Badge>
  return (
    <Badge tone="good">{accounts.length > 1 ? `${accounts.length} accounts` : 'Connected'}</Badge>
  )
}

const TITLES: Record<string, string> = {
  LENDER_GONE: 'Its sign-in is gone',
  NOT_MCP: 'No MCP server answers here',
  SERVER_FAILED: 'It does not start',
  NO_SIGN_IN: 'It asks for no sign-in',
  NOT_SIGNED_IN: 'You are not signed in',
  NO_REGISTRATION: 'It needs an OAuth app or a key',
  CLIENT_REFUSED: 'It does not admit workbench',
}
const HARMLESS = ['NO_SIGN_IN', 'NOT_SIGNED_IN']

/** Says what the accounts cannot: why an integration fails, or that it works without one. */
export function HealthNotice({ integration }: { integration: Integration }) {
  const { displayName, authType, accounts, health } = integration
  const { state, problem } = health
  const check = useHealthCheck(integration)
  const title = problem && TITLES[problem.code]

  if (state === 'unchecked') {
    return <Notice>{check.error?.message ?? `Checking whether ${displayName} works.`}</Notice>
  }
  if (state === 'unreachable') {
    const again = !hasLostLender(integration) && (
      <Button busy={check.isFetching} onClick={() => check.refetch()}>
        Check again
      </Button>
    )
    return (
      <Notice tone="bad" title={title ?? 'It cannot be reached'} action={again}>
        <p className="line-clamp-6 whitespace-pre-line">{problem?.message}</p>
      </Notice>
    )
  }
  // An account that has expired says so itself.
  if (problem && !(problem.code === 'EXPIRED' && accounts.length > 0)) {
    const isKeyRefused = state === 'needs_reconnect' && accounts.length === 0
    return (
      <Notice
        tone={HARMLESS.includes(problem.code) ? 'info' : 'warn'}
        title={isKeyRefused ? 'Its key is refused' : (title ?? 'The sign-in did not finish')}
      >
        {problem.message}
      </Notice>
    )
  }
  if (state !== 'connected' || accounts.length > 0) return null
  return (
    <Notice tone="good">
      {authType === 'none'
        ? `${displayName} needs no sign-in. Its tools work now.`
        : `${displayName} is open or has its key, so you need no account. Its tools work now.`}
    </Notice>
  )
}

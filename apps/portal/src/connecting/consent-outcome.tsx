import { useEffect, useState } from 'react'
import type { Integration } from '../api/integrations.ts'
import type { CallbackError } from '../api/server-types.ts'
import { Notice } from '../ui/notice.tsx'
import { explain } from '../ui/text.ts'

const failuresAt = (service: string): Record<CallbackError, string> => ({
  CONSENT_REFUSED: `Access was refused at ${service}, by you or by your organization's rules. Try again and allow it, or ask whoever manages ${service} to approve the app.`,
  BAD_STATE: 'That sign-in took too long, or was already used. Start it again.',
  OTHER_USER: 'That sign-in was started by someone else. Start your own from this page.',
  SIGNED_OUT: 'You were signed out of workbench before it finished. Start it again.',
  CLIENT_REJECTED: `${service} did not accept the OAuth app. An admin should check its client id, secret, redirect URI and scopes.`,
  PROVIDER_DOWN: `${service} did not answer. Try again in a moment.`,
  SIGN_IN_FAILED:
    "The sign-in did not finish. Try again; an admin finds the cause in the server's log.",
})

/** Says how a trip to the provider's consent page ended, until the accounts change again. */
export function ConsentOutcome({
  integration: { displayName, accounts },
}: {
  integration: Integration
}) {
  const [arrival] = useState({ params: new URLSearchParams(location.search), accounts })
  // A reload should not say it again.
  useEffect(() => history.replaceState(history.state, '', location.pathname), [])
  if (accounts !== arrival.accounts) return null

  const error = arrival.params.get('error')
  if (error) {
    const failures = failuresAt(displayName)
    return (
      <Notice tone="bad" title="Nothing was connected">
        {explain(error, failures) ?? failures.SIGN_IN_FAILED}
      </Notice>
    )
  }
  const isNew = accounts.some(({ account }) => account === arrival.params.get('connected'))
  return (
    isNew && <Notice tone="good">{displayName} is connected. Your agents can use it now.</Notice>
  )
}

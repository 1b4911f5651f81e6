import { type ComponentType, useState } from 'react'
import type { Auth } from '../api/integrations.ts'
import type { ConnectProps } from '../connecting/props.ts'
import { NoChromium } from '../live/no-chromium.tsx'
import { useBrowserStatus } from '../live/status.ts'
import { Segmented } from '../ui/segmented.tsx'
import { FailedLogin } from './failed-login.tsx'
import { ImportForm } from './import-form.tsx'
import { LiveLogin } from './live-login.tsx'

const WAYS = [
  { value: 'login', label: 'Log in' },
  { value: 'import', label: 'Import cookies' },
] as const

interface Props extends ConnectProps {
  auth: Auth<'cookie'>
  /** Replaces the login that ends with Capture. */
  Login?: ComponentType<ConnectProps & { host: string }>
}

export function CookiePanel({ auth, Login = LiveLogin, ...props }: Props) {
  const [way, setWay] = useState<'login' | 'import'>('login')
  const hasBrowser = useBrowserStatus().data?.available ?? true
  return (
    <div className="grid grid-cols-1 gap-4">
      <FailedLogin {...props} />
      {hasBrowser ? (
        <Segmented label="How to connect" options={WAYS} value={way} onChange={setWay} />
      ) : (
        <NoChromium title="Logging in here needs Chromium, but you can import cookies" />
      )}
      {hasBrowser && way === 'login' ? (
        <Login {...props} host={auth.targetDomain} />
      ) : (
        <ImportForm {...props} host={auth.targetDomain} />
      )}
    </div>
  )
}

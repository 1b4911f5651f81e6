import { useQuery } from '@tanstack/react-query'
import type { InferResponseType } from 'hono/client'
import { createContext, type ReactNode, useContext, useEffect } from 'react'
import { navigate } from 'wouter/use-browser-location'
import { api, body } from '../api/client.ts'
import { AloneLayout } from '../shell/alone-layout.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { useProof, wantedPage } from './storage.ts'

export type Person = InferResponseType<typeof api.session.$get>['user']

const UserContext = createContext<Person | undefined>(undefined)

export function useUser(): Person {
  const user = useContext(UserContext)
  if (!user) throw new Error('useUser was called outside <SignedIn>.')
  return user
}

export function SignedIn({ children }: { children: ReactNode }) {
  const proof = useProof()
  // Another tab may sign in as someone else, and then every page starts anew.
  return proof ? <WithUser key={proof}>{children}</WithUser> : <ToLogin />
}

function WithUser({ children }: { children: ReactNode }) {
  const session = useQuery({ queryKey: ['session'], queryFn: () => body(api.session.$get()) })
  if (session.data) return <UserContext value={session.data.user}>{children}</UserContext>
  if (!session.error) return null
  return (
    <AloneLayout>
      <Loaded query={session}>{() => null}</Loaded>
    </AloneLayout>
  )
}

function ToLogin() {
  useEffect(() => {
    const next = location.pathname + location.search
    if (next === '/') return navigate('/login', { replace: true })
    wantedPage.remember(next)
    navigate(`/login?${new URLSearchParams({ next })}`, { replace: true })
  }, [])
  return null
}

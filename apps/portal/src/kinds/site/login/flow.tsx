import { useMutation, useQuery } from '@tanstack/react-query'
import { useEffect, useState } from 'react'
import { refetchAll } from '../../../api/cache.ts'
import { body } from '../../../api/client.ts'
import { useIntegration } from '../../../api/integrations.ts'
import { type LoginRequest, setOpenWindow, useOpenWindow } from '../open-window.ts'
import { Outcome } from './outcome.tsx'
import { type Connected, forget, IN_TURN, loginRoute, targetOf } from './routes.ts'
import { LoginWindow } from './window.tsx'

const POLL_MS = 250

/**
 * A watched login, from its window to the test of what was learned. It is mounted beside the page,
 * because the panel that starts it leaves the page as soon as there is a session.
 */
export function LoginFlow() {
  const { login } = useOpenWindow()
  return login && <Flow key={`${login.name} ${login.account}`} login={login} />
}

function Flow({ login }: { login: LoginRequest }) {
  const target = targetOf(login)
  const title = useIntegration(login.name).data?.displayName ?? login.name
  const [connected, setConnected] = useState<Connected>()
  const end = useMutation({ scope: IN_TURN, mutationFn: () => forget(login) })
  const start = useMutation({
    scope: IN_TURN,
    mutationFn: () => loginRoute.$post({ ...target, json: { learn: login.learn } }),
  })
  const isOpen = login.stage === 'open' && !start.isPending && !start.isError

  const { data: progress, error } = useQuery({
    queryKey: ['site-login', login.name, login.account, start.submittedAt],
    queryFn: () => body(loginRoute.$get(target)),
    enabled: isOpen,
    refetchInterval: ({ state }) => state.data?.state !== 'none' && POLL_MS,
    refetchIntervalInBackground: true,
    gcTime: 0,
    meta: { fixed: true },
  })

  function close() {
    end.mutate()
    setOpenWindow({})
  }
  function onConnected(result: Connected) {
    setConnected(result)
    setOpenWindow({ login: { ...login, stage: 'over' } })
    void refetchAll()
  }

  useEffect(() => {
    // After a reload, an open window is shown again, but a typed password is not offered again.
    if (login.stage === 'over') close()
    if (login.stage !== 'new') return
    start.mutate()
    setOpenWindow({ login: { ...login, stage: 'open' } })
  }, [])
  useEffect(() => {
    if (progress?.state === 'connected') onConnected(progress)
  }, [progress?.state])

  if (connected)
    return <Outcome login={login} title={title} typed={connected.typed} onClose={close} />
  if (login.stage === 'over') return null
  return (
    <LoginWindow
      login={login}
      title={title}
      progress={progress}
      error={start.error ?? error}
      onOpen={() => start.mutate()}
      onConnected={onConnected}
      onClose={close}
    />
  )
}

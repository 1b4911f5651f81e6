import { useEffect, useState } from 'react'
import { Notice } from '../../ui/notice.tsx'
import { explain } from '../../ui/text.ts'
import { RemoveButton } from '../controls.tsx'
import { useServers } from './servers.tsx'

const CALLBACK_ERRORS = {
  BAD_STATE: 'It took too long, was already used, or its server has changed. Start it again.',
  SIGNED_OUT: 'You were signed out of workbench before it finished. Start it again.',
  OTHER_USER: "Someone else started it. Start your own from the server's page.",
}

/** What has no server's page to go on: a sign-in that was not used, and a server that a plugin hides. */
export function ServerNotices() {
  const [error] = useState(new URLSearchParams(location.search).get('error'))
  // A reload should not say it again.
  useEffect(() => history.replaceState(null, '', location.pathname), [])
  const unused = error && explain(error, CALLBACK_ERRORS)
  const hidden = useServers().data?.servers.filter((it) => it.hidden && it.canManage) ?? []

  return (
    <>
      {unused && (
        <Notice tone="bad" title="That sign-in was not used">
          {unused}
        </Notice>
      )}
      {hidden.map((server) => (
        <Notice
          key={server.name}
          tone="warn"
          action={<RemoveButton name={server.name} shared={server.shared} />}
        >
          A plugin has taken the name of the server {server.name}, at {server.shownUrl}. Remove the
          server, and add it under another name.
        </Notice>
      ))}
    </>
  )
}

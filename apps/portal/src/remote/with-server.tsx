import type { ReactNode } from 'react'
import { Loaded } from '../ui/loaded.tsx'
import { type Server, useServers } from './queries.ts'

export function WithServer(props: { name: string; children(server: Server): ReactNode }) {
  return (
    <Loaded query={useServers()}>
      {({ servers }) => {
        const server = servers.find(({ name }) => name === props.name)
        return server && props.children(server)
      }}
    </Loaded>
  )
}

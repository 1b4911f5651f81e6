import { useQuery } from '@tanstack/react-query'
import type { InferResponseType } from 'hono/client'
import { api, body } from './client.ts'

export type Key = InferResponseType<typeof api.keys.$get>['keys'][number]
export type Grant = InferResponseType<typeof api.agents.$get>['agents'][number]
export type Policy = Key['policy']

/** Both kinds of agent. With `pollMs`, asks again that often while the page is in view. */
export const useAgents = (pollMs?: number) =>
  useQuery({
    queryKey: ['agents'],
    async queryFn() {
      const [{ keys }, { agents }] = await Promise.all([
        body(api.keys.$get()),
        body(api.agents.$get()),
      ])
      return { keys, grants: agents }
    },
    refetchInterval: pollMs,
  })

/** What an admin allows any agent at most. */
export const useCeiling = () =>
  useQuery({ queryKey: ['ceiling'], queryFn: () => body(api.ceiling.$get()) })

export const hasExpired = ({ expiresAt }: Key) => expiresAt !== undefined && expiresAt <= Date.now()

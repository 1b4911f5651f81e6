import { useQuery } from '@tanstack/react-query'
import type { InferResponseType } from 'hono/client'
import { api, body } from '../api/client.ts'

export const serverRoute = api.servers[':name']
export type ShownChanges = InferResponseType<typeof serverRoute.changes.$get>
export type ToolChange = ShownChanges['changes'][number]

const POLL_MS = 4000

/** The servers on which changes wait. */
export const useWaiting = () =>
  useQuery({
    queryKey: ['tool-changes'],
    queryFn: () => body(api['tool-changes'].$get()),
    refetchInterval: POLL_MS,
  }).data?.servers

/** It is loaded again only after the person's own action, so no diff is swapped as they press Accept. */
export const useChanges = (name: string) =>
  useQuery({
    queryKey: ['tool-changes', name],
    queryFn: () => body(serverRoute.changes.$get({ param: { name } })),
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
    gcTime: 0,
  })

export const acceptChanges = (name: string, ids: string[], anyNumbers?: boolean) =>
  body(serverRoute.changes.accept.$post({ param: { name }, json: { ids, anyNumbers } }))

export const shareChanges = (name: string, ids: string[]) =>
  body(serverRoute.changes.share.$post({ param: { name }, json: { ids } }))

/** Every row of a tool list calls this, so a new caller does not load them again. */
export const useCorrections = (name: string) =>
  useQuery({
    queryKey: ['corrections', name],
    queryFn: () => body(serverRoute.effects.$get({ param: { name } })),
    refetchOnMount: false,
  }).data?.effects

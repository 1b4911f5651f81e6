import { useQuery } from '@tanstack/react-query'
import type { InferResponseType } from 'hono/client'
import { api, body } from '../../api/client.ts'

const POLL_MS = 1500

export const localRoute = api['local-servers'][':name']
export type LocalServer = InferResponseType<typeof localRoute.$get>

/** A local server's settings, and the person's own processes of it. */
export const useLocalServer = (name: string) =>
  useQuery({
    queryKey: ['local-servers', name],
    refetchInterval: POLL_MS,
    queryFn: () => body(localRoute.$get({ param: { name } })),
  })

/** Why this machine cannot confine a server, if it cannot. */
export const useWhyNotConfined = () =>
  useQuery({ queryKey: ['confinement'], queryFn: () => body(api['local-servers'].$get()) }).data
    ?.whyNotConfined

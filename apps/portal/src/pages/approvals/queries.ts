import { useQuery } from '@tanstack/react-query'
import type { InferResponseType } from 'hono/client'
import { api, body } from '../../api/client.ts'

const POLL_MS = 2000

export const approvalRoute = api.approvals[':id']
export type Approval = InferResponseType<typeof api.approvals.$get>['approvals'][number]

export const useApprovals = () =>
  useQuery({
    queryKey: ['approvals'],
    queryFn: async () => (await body(api.approvals.$get())).approvals,
    refetchInterval: POLL_MS,
  })

/** The arguments may be large, so it is asked for again only when it is due to expire. */
export const useApproval = (id: string) =>
  useQuery({
    queryKey: ['approvals', id],
    queryFn: (): Promise<Approval & { args?: unknown }> =>
      body(approvalRoute.$get({ param: { id } })),
    refetchInterval: ({ state: { data, error } }) =>
      data?.status === 'pending' && !error && Math.max(data.expiresAt - Date.now(), POLL_MS),
  })

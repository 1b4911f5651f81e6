import { useQuery } from '@tanstack/react-query'
import type { InferResponseType } from 'hono/client'
import { api, body } from '../api/client.ts'

export type BrowserStatus = InferResponseType<typeof api.browser.$get>

export const useBrowserStatus = (pollMs?: number) =>
  useQuery({
    queryKey: ['browser'],
    queryFn: () => body(api.browser.$get()),
    refetchInterval: pollMs,
  })

import { MutationCache, notifyManager, QueryClient } from '@tanstack/react-query'
import { codeOf } from './errors.ts'

// By default pages hear of a change on a timer, and a second press can come before its button is busy.
notifyManager.setScheduler(queueMicrotask)

export const queryClient: QueryClient = new QueryClient({
  // Any change reloads what is on screen, so no page has to know what its changes touch.
  mutationCache: new MutationCache({
    // The edit was made on old data, so whoever tries again needs the new.
    onError: (error) => codeOf(error) === 'EDIT_CONFLICT' && refetchAll(),
    onSuccess: refetchAll,
  }),
  defaultOptions: {
    // A server on this machine answers while the browser thinks itself offline.
    queries: {
      networkMode: 'always',
      retry: (failures, error) => failures < 1 && codeOf(error) === 'UNREACHABLE',
    },
    // What a form sent may be a secret, so it is not kept.
    mutations: { networkMode: 'always', gcTime: 0 },
  },
})

/** For a query whose answer no change in the portal affects. */
export const FIXED = { staleTime: Number.POSITIVE_INFINITY, meta: { fixed: true } }

export function refetchAll(): Promise<void> {
  return queryClient.invalidateQueries({ predicate: ({ meta }) => !meta?.fixed })
}

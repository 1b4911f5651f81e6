import { useQuery } from '@tanstack/react-query'
import { api, body } from '../api/client.ts'

export const serverRoute = api.servers[':name']

/** Every row of a tool list calls this, so a new caller does not load them again. */
export const useCorrections = (name: string) =>
  useQuery({
    queryKey: ['corrections', name],
    queryFn: () => body(serverRoute.effects.$get({ param: { name } })),
    refetchOnMount: false,
  }).data?.effects

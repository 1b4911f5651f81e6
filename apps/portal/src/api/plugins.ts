import { useQuery } from '@tanstack/react-query'
import { useUser } from '../session/signed-in.tsx'
import { api, body } from './client.ts'

export function usePluginProblems() {
  const { admin } = useUser()
  return useQuery({
    queryKey: ['plugins'],
    queryFn: () => body(api.admin.plugins.$get()),
    enabled: admin,
  })
}

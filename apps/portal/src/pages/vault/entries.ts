import { useQuery } from '@tanstack/react-query'
import type { InferResponseType } from 'hono/client'
import { api, body } from '../../api/client.ts'

export type VaultEntry = InferResponseType<typeof api.vault.$get>['entries'][number]
export type EntryKind = VaultEntry['kind']

const route = api.vault[':entry']
const paramOf = (name: string) => ({ entry: encodeURIComponent(name) })

export const useVault = () =>
  useQuery({ queryKey: ['vault'], queryFn: async () => (await body(api.vault.$get())).entries })

export const putEntry = (name: string, kind: EntryKind, value: string) =>
  body(route.$put({ param: paramOf(name), json: { kind, value } }))

export const deleteEntry = (name: string) => route.$delete({ param: paramOf(name) })

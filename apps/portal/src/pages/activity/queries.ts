import { keepPreviousData, useQuery } from '@tanstack/react-query'
import type { InferResponseType } from 'hono/client'
import { api, body } from '../../api/client.ts'
import { saveFile } from '../../ui/save-file.ts'
import type { Filters } from './filters.ts'

export type Entry = InferResponseType<typeof api.activity.$get>['entries'][number]

const routesOf = (everyone: boolean) => (everyone ? api.admin.activity : api.activity)

export const useEntries = ({ everyone, query, before }: Filters) =>
  useQuery({
    queryKey: ['activity', everyone, query, before],
    queryFn: () => body(routesOf(everyone).$get({ query: { ...query, before } })),
    placeholderData: keepPreviousData,
  })

export const useChoices = (everyone: boolean) =>
  useQuery({
    queryKey: ['activity-choices', everyone],
    queryFn: () => body(routesOf(everyone).choices.$get()),
  })

/** A plain link could not carry the session's proof. */
export async function downloadCsv({ everyone, query }: Filters) {
  const response = await routesOf(everyone).export.$get({ query })
  saveFile('workbench-activity.csv', await response.blob())
}

import { useQuery } from '@tanstack/react-query'
import type { InferResponseType } from 'hono/client'
import { api, exactBody } from '../../api/client.ts'
import type { Integration } from '../../api/integrations.ts'

export const siteRoute = api.sites[':name']

export type Site = InferResponseType<typeof siteRoute.$get>
export type Recipe = NonNullable<Site['recipe']>
export type LearnedTool = Site['tools'][number]

export interface SiteProps {
  integration: Integration
  site: Site
}

export const siteQuery = (name: string) => ({
  queryKey: ['sites', name],
  queryFn: () => exactBody(siteRoute.$get({ param: { name } })),
})

export const useSite = (name: string) => useQuery(siteQuery(name))

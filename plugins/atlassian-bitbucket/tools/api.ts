import { definePaging, type Hint, withHints } from '@workbench/git-kit'
import { defineApi } from '@workbench/plugin-sdk'

const HINTS: Hint[] = [
  [404, 'Check the names with bitbucket_list_workspaces and bitbucket_list_repos.'],
  [555, 'Bitbucket timed out. After a write, check whether it took effect before repeating it.'],
]

export const api = defineApi<{ type: string }>({
  name: 'Bitbucket',
  baseUrl: 'https://api.bitbucket.org/2.0',
  // The status of a merge that failed.
  isFailure: ({ body }) => body.type === 'error',
  errorMessage: withHints(HINTS),
})

export const { getPage } = definePaging(api, {
  size: 'pagelen',
  position: ['page'],
  unwrap: ({ values, next }: { values: unknown[]; next?: string }) => ({
    list: values,
    nextUrl: next,
  }),
})

/** A string in Bitbucket's filter language, for the `q` parameter. */
export const quoted = (value: string) => `"${value.replace(/["\\]/g, '\\$&')}"`

export interface Linked {
  links: { html: { href: string } }
}

import type { UseQueryResult } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { Button } from './button.tsx'
import { Notice } from './notice.tsx'

export function Loading() {
  return (
    <div role="status" aria-busy className="grid gap-3 py-2 motion-safe:animate-pulse">
      <span className="sr-only">Loading</span>
      <div className="h-4 w-1/3 rounded bg-line" />
      <div className="h-4 w-full rounded bg-line" />
      <div className="h-4 w-2/3 rounded bg-line" />
    </div>
  )
}

/** A query's three states. Data stays through a failed refresh, and so does a half-filled form. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>
  children(data: Data): ReactNode
}) {
  if (query.data !== undefined) return children(query.data)
  if (!query.error) return <Loading />
  const retry = <Button onClick={() => query.refetch()}>Try again</Button>
  return (
    <Notice tone="bad" title="This could not be loaded" action={retry}>
      {query.error.message}
    </Notice>
  )
}

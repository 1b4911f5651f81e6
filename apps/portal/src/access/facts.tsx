import type { ReactNode } from 'react'

/** What a person needs to know before they say yes to an agent. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }) {
  return (
    <dl className="divide-y divide-line rounded-lg border border-line">
      {Object.entries(facts).map(([term, fact]) => (
        <div key={term} className="flex justify-between gap-4 px-3 py-2">
          <dt className="shrink-0 text-muted">{term}</dt>
          <dd className="text-right font-medium">{fact}</dd>
        </div>
      ))}
    </dl>
  )
}

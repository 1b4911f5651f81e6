import { Globe, Lock } from 'lucide-react'
import { Badge } from '../ui/badge.tsx'
import type { ShownPage } from './use-view.ts'

/** Where the page is. The host stands out, since it is who gets a password typed there. */
export function Address({ page }: { page?: ShownPage }) {
  const url = page && URL.canParse(page.url) ? new URL(page.url) : undefined
  const Icon = url?.protocol === 'https:' ? Lock : Globe
  return (
    <div className="flex h-8 min-w-0 grow items-center gap-2 rounded-lg border border-line bg-surface px-2.5 text-muted">
      <Icon className="size-3.5" />
      <output aria-label="Address" title={page?.url} className="grow truncate">
        {url?.host ? (
          <>
            <span className="max-sm:hidden">{`${url.protocol}//`}</span>
            <span className="text-ink">{url.host}</span>
            {url.pathname + url.search + url.hash}
          </>
        ) : (
          page?.url
        )}
      </output>
      {page?.popup && <Badge>Popup</Badge>}
    </div>
  )
}

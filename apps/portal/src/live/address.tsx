import { MAX_TEXT_LENGTH } from '@workbench/browser/live'
import { Globe, Lock } from 'lucide-react'
import { useState } from 'react'
import { Badge } from '../ui/badge.tsx'
import type { ShownPage } from './use-view.ts'

interface Props {
  page?: ShownPage
  /** Without it, the address can only be read and copied. */
  onGo?(url: string): void
}

/** Where the page is. The host stands out, since it is who gets a password typed there. */
export function Address({ page, onGo }: Props) {
  const [typed, setTyped] = useState<string>()
  const url = page && URL.canParse(page.url) ? new URL(page.url) : undefined
  const Icon = url?.protocol === 'https:' ? Lock : Globe
  return (
    <div className="flex h-8 min-w-0 grow basis-56 max-sm:order-last items-center gap-2 rounded-lg border border-line bg-surface px-2.5 text-muted outline-accent has-focus-visible:outline-2">
      <Icon className="size-3.5" />
      <div className="relative min-w-0 grow">
        <input
          aria-label="Address"
          inputMode="url"
          enterKeyHint="go"
          autoCapitalize="none"
          autoComplete="off"
          autoCorrect="off"
          spellCheck={false}
          maxLength={MAX_TEXT_LENGTH}
          readOnly={!onGo}
          value={typed ?? page?.url ?? ''}
          onChange={({ target }) => setTyped(target.value)}
          onFocus={({ currentTarget }) => currentTarget.select()}
          onBlur={() => setTyped(undefined)}
          onKeyDown={(event) => {
            if (event.nativeEvent.isComposing) return
            const isUndo = event.key === 'Escape' && typed !== undefined
            if (event.key !== 'Enter' && !isUndo) return
            // Either key would otherwise act on the dialog around this.
            event.preventDefault()
            if (isUndo) setTyped(undefined)
            else onGo?.(event.currentTarget.value)
          }}
          className="peer block w-full text-base text-ink opacity-0 outline-none focus:opacity-100 sm:text-sm"
        />
        <p
          aria-hidden
          className="pointer-events-none absolute inset-0 content-center truncate peer-focus:hidden"
        >
          {url?.host ? (
            <>
              <span className="max-sm:hidden">{`${url.protocol}//`}</span>
              <span className="text-ink">{url.host}</span>
              {url.pathname + url.search + url.hash}
            </>
          ) : (
            page?.url
          )}
        </p>
      </div>
      {page?.popup && <Badge>Popup</Badge>}
    </div>
  )
}

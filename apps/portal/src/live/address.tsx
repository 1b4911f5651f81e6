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
  const [draft, setDraft] = useState<{ text: string; sentFrom?: ShownPage }>()
  // Once an address has been sent, the bar shows where it led, which may be another host.
  const hasArrived = draft?.sentFrom && draft.sentFrom.url !== page?.url
  const typed = hasArrived ? undefined : draft?.text
  if (hasArrived) setDraft(undefined)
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
          onChange={({ target }) => setDraft({ text: target.value })}
          onFocus={({ currentTarget }) => currentTarget.select()}
          onBlur={() => setDraft(undefined)}
          onKeyDown={(event) => {
            if (event.nativeEvent.isComposing) return
            const isUndo = event.key === 'Escape' && typed !== undefined
            if (event.key !== 'Enter' && !isUndo) return
            // Either key would otherwise act on the dialog around this.
            event.preventDefault()
            const text = event.currentTarget.value
            setDraft(isUndo ? undefined : { text, sentFrom: page })
            if (!isUndo) onGo?.(text)
          }}
          className="peer block w-full text-base text-ink opacity-0 outline-none focus:opacity-100 sm:text-sm"
        />
        <p
          aria-hidden
          className="pointer-events-none absolute inset-0 flex items-center overflow-hidden whitespace-nowrap peer-focus:hidden"
        >
          {url?.host ? (
            <>
              <span className="max-sm:hidden">{`${url.protocol}//`}</span>
              {/* A host's end says whose it is, so a long one is cut at its start. */}
              <span dir="rtl" className="truncate text-ink">
                <bdi dir="ltr">{url.host}</bdi>
              </span>
              <span className="flex-1 truncate">{url.pathname + url.search + url.hash}</span>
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

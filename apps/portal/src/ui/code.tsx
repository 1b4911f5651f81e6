import { Check, Copy } from 'lucide-react'
import { useEffect, useRef, useState } from 'react'
import { IconButton } from './button.tsx'

const COPIED_FOR_MS = 2000

/** Text to take elsewhere. `label` names it, as in "Copy the key". */
export function CodeBlock({ label, text }: { label: string; text: string }) {
  const code = useRef<HTMLPreElement>(null)
  const [state, setState] = useState<'idle' | 'copied' | 'selected'>('idle')

  useEffect(() => {
    if (state !== 'copied') return
    const timer = setTimeout(() => setState('idle'), COPIED_FOR_MS)
    return () => clearTimeout(timer)
  }, [state])

  async function copy() {
    try {
      await navigator.clipboard.writeText(text)
      setState('copied')
    } catch {
      // A page served over plain http, off loopback, has no clipboard.
      if (code.current) getSelection()?.selectAllChildren(code.current)
      setState('selected')
    }
  }

  return (
    <div>
      <div className="flex items-start rounded-lg border border-line bg-sunken pr-1">
        <pre ref={code} className="grow whitespace-pre-wrap py-2.5 pl-3 font-mono text-xs/5">
          {text}
        </pre>
        <div className="sticky top-0 py-1 pl-2">
          <IconButton
            icon={state === 'copied' ? Check : Copy}
            label={`Copy ${label}`}
            onClick={copy}
          />
        </div>
      </div>
      <p
        aria-live="polite"
        className={state === 'selected' ? 'mt-1 text-muted text-xs' : 'sr-only'}
      >
        {state === 'copied' && 'Copied'}
        {state === 'selected' &&
          'The browser allows no copying here. The text is selected for you.'}
      </p>
    </div>
  )
}

export function LabelledCode({ label, text }: { label: string; text: string }) {
  return (
    <div className="grid grid-cols-1 gap-1.5">
      <p className="font-medium">{label}</p>
      <CodeBlock label={label} text={text} />
    </div>
  )
}

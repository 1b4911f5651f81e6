import { type LiveInput, VIEWPORT } from '@workbench/browser/live'
import { ArrowLeft, ArrowRight, RotateCw, ZoomIn, ZoomOut } from 'lucide-react'
import { useEffect, useId, useRef, useState } from 'react'
import { Button, IconButton } from '../ui/button.tsx'
import { Notice } from '../ui/notice.tsx'
import { Address } from './address.tsx'
import { Curtain } from './curtain.tsx'
import { ExpiryWarning } from './expiry.tsx'
import { PageDialogBox } from './page-dialog.tsx'
import { PickerBox } from './picker.tsx'
import { TabList } from './tab-list.tsx'
import { useKeyboard } from './use-keyboard.ts'
import { usePointer } from './use-pointer.ts'
import { useView } from './use-view.ts'

/** Tailwind's `max-md`. */
const NARROW = '(width < 48rem)'

interface Props {
  viewId: string
  /** For typing at once: it takes the focus, and starts zoomed in on a narrow screen. */
  forTyping?: boolean
  /** When the window closes. The warning goes by this until the server has said. */
  expiresAt?: number
  /** Asked for after the view has ended. Mount it anew. */
  onReopen(): void
}

/** A page of the server's browser, to watch or to work in. */
export function LiveView({ viewId, forTyping = false, expiresAt, onReopen }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null)
  const hintId = useId()
  const [zoomed, setZoomed] = useState(() => forTyping && matchMedia(NARROW).matches)
  const view = useView(viewId, canvas)
  const { phase, endReason, page, tabs, control, dialog, notice, setNotice, send } = view
  const expiry = view.expiry ?? (expiresAt ? { at: expiresAt, canExtend: true } : undefined)
  // The keyboard keeps its focus through a dropped connection.
  const enabled = control === 'person' && (phase === 'live' || phase === 'reconnecting')
  // A page that a dialog has stopped may send no first picture, so the dialog does not wait for one.
  const question = phase === 'live' || phase === 'connecting' ? dialog : undefined
  const picker = enabled && !question ? view.picker : undefined
  const keyboard = useKeyboard(send, setNotice)
  const pointer = usePointer({ canvas, enabled, send, onPress: keyboard.focus })

  /** The control that was used may go away, so the keyboard returns to the page. */
  function act(input: LiveInput) {
    send(input)
    keyboard.focus()
  }

  function go(url: string) {
    setNotice(undefined)
    act({ type: 'navigate', url })
  }

  // Most pages have their form in the middle.
  useEffect(() => {
    const frame = canvas.current?.parentElement
    if (zoomed) frame?.scrollTo((frame.scrollWidth - frame.clientWidth) / 2, 0)
  }, [zoomed])

  return (
    <div className="group grid grid-cols-1 gap-2">
      {expiry && phase !== 'ended' && (
        <ExpiryWarning {...expiry} onExtend={() => act({ type: 'extend' })} />
      )}
      <div className="overflow-hidden rounded-xl border border-edge bg-sunken outline-accent has-[textarea:focus]:outline-2">
        {tabs?.tabs.some(({ closable }) => closable) && phase !== 'ended' && (
          <TabList
            {...tabs}
            onShow={(id) => send({ type: 'show', id })}
            onClose={enabled ? (id) => act({ type: 'close', id }) : undefined}
          />
        )}
        <div className="flex flex-wrap items-center gap-1 border-edge border-b p-1.5">
          {enabled && (
            <>
              <IconButton icon={ArrowLeft} label="Back" onClick={() => send({ type: 'back' })} />
              <IconButton
                icon={ArrowRight}
                label="Forward"
                onClick={() => send({ type: 'forward' })}
              />
              <IconButton icon={RotateCw} label="Reload" onClick={() => send({ type: 'reload' })} />
            </>
          )}
          <Address page={page} onGo={enabled ? go : undefined} />
          <div className="ml-auto md:hidden">
            <IconButton
              icon={zoomed ? ZoomOut : ZoomIn}
              label={zoomed ? 'Zoom out' : 'Zoom in'}
              onClick={() => setZoomed(!zoomed)}
            />
          </div>
        </div>
        <div className={`relative ${question ? 'min-h-64' : ''} ${picker ? 'min-h-96' : ''}`}>
          <div
            tabIndex={zoomed ? 0 : undefined}
            className={
              zoomed ? '-outline-offset-2 max-md:max-h-[52dvh] max-md:overflow-auto' : undefined
            }
          >
            <canvas
              ref={canvas}
              role="img"
              aria-label={`Live view: ${page?.title || 'an untitled page'}`}
              {...VIEWPORT}
              {...pointer}
              className={`w-full select-none ${zoomed ? 'max-md:w-4xl' : ''} ${enabled ? 'touch-pinch-zoom' : ''}`}
            />
          </div>
          {enabled && (
            <textarea
              {...keyboard.props}
              // biome-ignore lint/a11y/noAutofocus: the person has just asked to type here.
              autoFocus={forTyping && !dialog}
              aria-label="Type into the page"
              aria-describedby={hintId}
              autoCapitalize="none"
              autoComplete="off"
              autoCorrect="off"
              spellCheck={false}
              className="pointer-events-none absolute top-0 left-0 size-px text-base opacity-0"
            />
          )}
          {phase !== 'live' && !question && (
            <Curtain phase={phase} endReason={endReason} onReopen={onReopen} />
          )}
          {question && (
            <PageDialogBox
              key={question.id}
              dialog={question}
              onAnswer={(accept, text) => act({ type: 'answer', id: question.id, accept, text })}
            />
          )}
          {picker && (
            <PickerBox
              key={picker.id}
              picker={picker}
              onPick={(value) => act({ type: 'pick', id: picker.id, value })}
            />
          )}
        </div>
      </div>
      <p id={hintId} className={`text-muted text-xs ${enabled ? '' : 'invisible'}`}>
        <span className="pointer-coarse:hidden">
          <span className="group-has-[textarea:focus]:hidden">Click the page to type in it. </span>
          To move the keyboard out of the page, press <kbd className="inline-code">Esc</kbd> then{' '}
          <kbd className="inline-code">Tab</kbd>.
        </span>
        <span className="not-pointer-coarse:hidden">
          Tap a field to type. Swipe to move around.
        </span>
      </p>
      {notice && (
        <div className="sticky bottom-2 rounded-lg bg-surface shadow-lg">
          <Notice
            tone="info"
            action={<Button onClick={() => setNotice(undefined)}>Dismiss</Button>}
          >
            {notice}
          </Notice>
        </div>
      )}
    </div>
  )
}

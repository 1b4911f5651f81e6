import { X } from 'lucide-react'
import { type ReactNode, type RefObject, useId, useLayoutEffect, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { Button, IconButton, type Variant } from './button.tsx'

interface Content {
  title: string
  description?: ReactNode
  wide?: boolean
  /** Mounted only while it is open, so that nothing typed or shown in it outlives it. */
  children(close: () => void): ReactNode
}

interface Props extends Content, Pick<Parameters<typeof Button>[0], 'icon' | 'aria-label'> {
  /** The text of the button that opens it. */
  label: string
  variant?: Variant
}

function show(dialog: HTMLDialogElement | null) {
  dialog?.showModal()
  // Left to itself, the browser prefers a box that scrolls.
  dialog?.querySelector<HTMLElement>('input, select, textarea, button')?.focus()
}

/** A button and its modal dialog. The browser traps the focus, and hands it back. */
export function DialogButton({ label, title, description, wide, children, ...button }: Props) {
  const dialog = useRef<HTMLDialogElement>(null)
  const [isOpen, setOpen] = useState(false)

  function open() {
    // Drawn at once, so that there is a control to focus.
    flushSync(() => setOpen(true))
    show(dialog.current)
  }

  return (
    <>
      <Button {...button} onClick={open}>
        {label}
      </Button>
      <Frame {...{ dialog, isOpen, title, description, wide }} onClose={setOpen}>
        {children}
      </Frame>
    </>
  )
}

/** A modal dialog that opens as it is mounted. */
export function Dialog({ onClose, ...content }: Content & { onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => show(dialog.current), [])
  return <Frame {...content} dialog={dialog} isOpen onClose={(isOpen) => isOpen || onClose()} />
}

interface FrameProps extends Content {
  dialog: RefObject<HTMLDialogElement | null>
  isOpen: boolean
  /** The event comes late, and from nested dialogs too, so it says whether this one is open. */
  onClose(isOpen: boolean): void
}

function Frame({ dialog, isOpen, onClose, title, description, wide, children }: FrameProps) {
  const titleId = useId()
  const close = () => dialog.current?.close()
  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      onClose={(event) => onClose(event.currentTarget.open)}
      className={`mx-auto mt-[8dvh] max-h-[84dvh] w-[calc(100%-1.5rem)] rounded-2xl border border-line bg-surface text-ink shadow-2xl backdrop:bg-black/50 open:flex open:flex-col ${wide ? 'max-w-2xl' : 'max-w-md'}`}
    >
      {isOpen && (
        <>
          <h2 id={titleId} className="py-4 pr-14 pl-5 font-semibold text-base sm:pl-6">
            {title}
          </h2>
          {/* Without `relative`, hidden labels lie outside this box and make the dialog scroll too. */}
          <div className="relative grid scroll-py-16 grid-cols-1 gap-5 overflow-y-auto border-line border-t p-5 sm:px-6">
            {description && <p className="text-muted">{description}</p>}
            {children(close)}
          </div>
          <div className="absolute top-3 right-3">
            <IconButton icon={X} label="Close" onClick={close} />
          </div>
        </>
      )}
    </dialog>
  )
}

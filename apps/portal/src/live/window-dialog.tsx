import { type ReactNode, type RefObject, useId, useLayoutEffect } from 'react'
import { Actions } from '../ui/form.tsx'

interface Props {
  dialog: RefObject<HTMLDialogElement | null>
  title: string
  description: ReactNode
  actions: ReactNode
  /** `result` is what `dialog.close` was given. */
  onClose(result: string): void
  children: ReactNode
}

/** As wide as it can be while the whole picture and its buttons fit the window's height. */
const SIZE =
  'max-h-[calc(100dvh-1rem)] w-[calc(100%-1rem)] max-w-[clamp(36rem,(100dvh-13rem)*1.6,82rem)]'

/** A modal dialog around a live view. It opens as it is mounted. */
export function WindowDialog({ dialog, title, description, actions, onClose, children }: Props) {
  const titleId = useId()
  // Before the live view's own effects, which measure it.
  useLayoutEffect(() => dialog.current?.showModal(), [dialog])

  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      onClose={({ currentTarget }) => currentTarget.open || onClose(currentTarget.returnValue)}
      className={`${SIZE} mx-auto mt-2 rounded-2xl border border-line bg-surface p-3 text-left text-ink shadow-2xl backdrop:bg-black/50 sm:my-auto sm:p-4`}
    >
      <div className="grid grid-cols-1 gap-3">
        <header className="flex flex-wrap items-center justify-end gap-x-4 gap-y-2">
          <div className="grow basis-64">
            <h2 id={titleId} className="font-semibold text-base">
              {title}
            </h2>
            <p className="text-muted">{description}</p>
          </div>
          <Actions>{actions}</Actions>
        </header>
        {children}
      </div>
    </dialog>
  )
}

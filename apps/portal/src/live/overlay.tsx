import type { ComponentProps } from 'react'

interface Props extends Omit<ComponentProps<'div'>, 'className'> {
  role: 'dialog' | 'alertdialog'
  onEscape(): void
}

/** A box over the picture, for what the remote page shows outside of it. */
export function Overlay({ onEscape, ...box }: Props) {
  return (
    <div className="absolute inset-0 flex items-start justify-center bg-black/40 p-2 sm:p-6">
      {/* biome-ignore lint/a11y/noStaticElementInteractions: its role comes with its props. */}
      <div
        {...box}
        onKeyDown={(event) => {
          if (event.key !== 'Escape') return
          // Escape would otherwise close the whole login around this.
          event.preventDefault()
          onEscape()
        }}
        className="max-h-full w-full max-w-md overflow-y-auto rounded-xl border border-line bg-surface p-4 shadow-2xl"
      />
    </div>
  )
}

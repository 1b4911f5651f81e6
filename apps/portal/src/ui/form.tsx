import type { ReactNode } from 'react'
import { Button } from './button.tsx'

export type FormValues = Record<string, string>

/** Hands over its named controls' values. What was typed stays when the server refuses it. */
export function Form(props: { onSubmit(values: FormValues): void; children: ReactNode }) {
  return (
    <form
      className="grid grid-cols-1 gap-4"
      onSubmit={(event) => {
        event.preventDefault()
        const entries = [...new FormData(event.currentTarget)]
        props.onSubmit(Object.fromEntries(entries.map(([name, value]) => [name, String(value)])))
      }}
    >
      {props.children}
    </form>
  )
}

export function Actions({ children }: { children: ReactNode }) {
  return <div className="flex flex-wrap items-center justify-end gap-2">{children}</div>
}

interface SubmitProps {
  label: string
  busy: boolean
  disabled?: boolean
  onCancel(): void
}

export function SubmitRow({ label, onCancel, ...submit }: SubmitProps) {
  return (
    <Actions>
      <Button onClick={onCancel}>Cancel</Button>
      <Button type="submit" variant="primary" {...submit}>
        {label}
      </Button>
    </Actions>
  )
}

/** Stands in for a form's buttons once it is sent, and takes over their focus. */
export function Done({ onClick }: { onClick(): void }) {
  return (
    <Actions>
      <Button variant="primary" autoFocus onClick={onClick}>
        Done
      </Button>
    </Actions>
  )
}

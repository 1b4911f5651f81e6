import { type ReactNode, useEffect, useId } from 'react'

export function useTitle(title: string) {
  useEffect(() => {
    document.title = `${title} · workbench`
  }, [title])
}

interface Heading {
  title: string
  description?: ReactNode
  action?: ReactNode
  children: ReactNode
}

export function Page({
  title,
  description,
  action,
  lead,
  children,
}: Heading & { lead?: ReactNode }) {
  useTitle(title)
  return (
    <div className="grid grid-cols-1 gap-8">
      <header className="flex items-center gap-4">
        {lead}
        <div className="grow">
          <h1 className="font-semibold text-2xl tracking-tight">{title}</h1>
          {description && <p className="mt-1 text-muted">{description}</p>}
        </div>
        {action}
      </header>
      {children}
    </div>
  )
}

export function Section({ title, description, action, children }: Heading) {
  const id = useId()
  return (
    <section aria-labelledby={id} className="grid grid-cols-1 gap-3">
      <div className="flex items-end gap-4">
        <div className="grow">
          <h2 id={id} className="font-semibold text-[0.9375rem]">
            {title}
          </h2>
          {description && <p className="mt-0.5 text-muted">{description}</p>}
        </div>
        {action}
      </div>
      {children}
    </section>
  )
}

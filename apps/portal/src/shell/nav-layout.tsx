import { type ReactNode, useEffect, useRef } from 'react'
import { Link, useLocation } from 'wouter'
import { useUser } from '../session/signed-in.tsx'
import { Account } from './account.tsx'
import { Brand } from './brand.tsx'
import { PAGES } from './pages.ts'

export function NavLayout({ children }: { children: ReactNode }) {
  const [path] = useLocation()
  const main = useRef<HTMLElement>(null)
  const shownPath = useRef(path)

  // What a page load does by itself: start at the top, for eyes and for screen readers.
  useEffect(() => {
    if (shownPath.current === path) return
    shownPath.current = path
    scrollTo(0, 0)
    main.current?.focus({ preventScroll: true })
  }, [path])

  return (
    <div className="md:flex">
      <header className="grid shrink-0 grid-cols-[auto_minmax(0,1fr)] items-center gap-x-6 gap-y-2 border-line border-b bg-surface px-4 pt-3 pb-2 md:sticky md:top-0 md:h-dvh md:w-60 md:grid-cols-1 md:grid-rows-[auto_1fr_auto] md:items-start md:gap-y-5 md:border-r md:border-b-0 md:p-3 md:pt-5">
        <button
          type="button"
          onClick={() => main.current?.focus()}
          className="card absolute top-2 left-2 z-10 not-focus:sr-only px-3 py-2"
        >
          Skip to content
        </button>
        <Link href="/" className="md:px-2">
          <Brand />
        </Link>
        <Nav path={path} />
        <div className="col-start-2 row-start-1 flex justify-end md:col-start-1 md:row-start-3 md:block md:pl-2.5">
          <Account />
        </div>
      </header>
      <main
        ref={main}
        tabIndex={-1}
        className="min-w-0 grow px-4 py-6 outline-none md:px-10 md:py-12"
      >
        <div key={path} className="mx-auto max-w-4xl">
          {children}
        </div>
      </main>
    </div>
  )
}

function Nav({ path }: { path: string }) {
  const { admin } = useUser()
  const isCurrent = (href: string) => path === href || path.startsWith(`${href}/`)
  return (
    <nav
      aria-label="Main"
      className="col-span-2 -mx-2.5 flex flex-wrap gap-0.5 md:col-span-1 md:mx-0 md:flex-col"
    >
      {PAGES.map(
        ({ path: href, nav, access }) =>
          nav &&
          (admin || access !== 'admin') && (
            <Link
              key={href}
              href={href}
              aria-current={isCurrent(href) ? 'page' : undefined}
              className="flex h-9 items-center gap-2.5 rounded-lg px-2.5 font-medium text-muted hover:text-ink aria-[current]:bg-sunken aria-[current]:text-ink md:h-8"
            >
              <nav.icon className="max-md:hidden" />
              {nav.label}
            </Link>
          ),
      )}
    </nav>
  )
}

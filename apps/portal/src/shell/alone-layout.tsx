import type { ReactNode } from 'react'
import { Link } from 'wouter'
import { Brand } from './brand.tsx'

export function AloneLayout({ footer, children }: { footer?: ReactNode; children: ReactNode }) {
  return (
    <div className="flex flex-col items-center gap-6 px-4 pt-[7dvh] pb-10">
      <header>
        <Link href="/">
          <Brand />
        </Link>
      </header>
      <main className="w-full max-w-md">{children}</main>
      {footer && <footer className="max-w-full">{footer}</footer>}
    </div>
  )
}

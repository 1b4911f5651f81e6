import { Lock } from 'lucide-react'
import { matchRoute, Route, useLocation, useRouter } from 'wouter'
import { KINDS } from '../kinds/table.ts'
import { NotFoundPage } from '../pages/not-found/page.tsx'
import { SignedIn, useUser } from '../session/signed-in.tsx'
import { Emblem, Prompt } from '../ui/prompt.tsx'
import { Account } from './account.tsx'
import { AloneLayout } from './alone-layout.tsx'
import { CrashGuard } from './crash-guard.tsx'
import { NavLayout } from './nav-layout.tsx'
import { PAGES, type PageRoute } from './pages.ts'

export function App() {
  const { parser } = useRouter()
  const [path] = useLocation()
  // One route that changes, not a switch between several, so that the frame outlives each page.
  const page = PAGES.find((it) => matchRoute(parser, it.path, path)[0])
  return (
    <CrashGuard>
      <Route path={page?.path}>
        <Framed {...(page ?? { component: NotFoundPage })} />
      </Route>
    </CrashGuard>
  )
}

function Framed({ component: Content, access, alone }: Omit<PageRoute, 'path'>) {
  if (access === 'anyone') {
    return (
      <AloneLayout>
        <Content />
      </AloneLayout>
    )
  }
  const content = access === 'admin' ? <AdminOnly component={Content} /> : <Content />
  return (
    <SignedIn>
      {alone ? (
        <AloneLayout footer={<Account comeBack />}>{content}</AloneLayout>
      ) : (
        <NavLayout>{content}</NavLayout>
      )}
      {[...KINDS].map(([id, { Overlay }]) => Overlay && <Overlay key={id} />)}
    </SignedIn>
  )
}

function AdminOnly({ component: Content }: Pick<PageRoute, 'component'>) {
  if (useUser().admin) return <Content />
  return (
    <Prompt
      lead={<Emblem icon={Lock} />}
      title="This page is for admins"
      description="Ask an admin to make the change, or to give you the role."
    />
  )
}

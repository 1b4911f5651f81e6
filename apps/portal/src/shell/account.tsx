import { LogOut } from 'lucide-react'
import { useSignOut } from '../session/sign-out.ts'
import { useUser } from '../session/signed-in.tsx'
import { IconButton } from '../ui/button.tsx'
import { ErrorNotice } from '../ui/notice.tsx'

export function Account({ comeBack }: { comeBack?: boolean }) {
  const { email } = useUser()
  const signOut = useSignOut({ comeBack })
  return (
    <div className="grid min-w-0 grid-cols-1 gap-2">
      <ErrorNotice error={signOut.error} />
      <div className="flex items-center justify-between gap-1">
        <span title={email} className="truncate text-muted">
          {email}
        </span>
        <IconButton icon={LogOut} label="Sign out" onClick={() => signOut.mutate()} />
      </div>
    </div>
  )
}

import { CodeBlock } from '../../ui/code.tsx'
import { Time } from '../../ui/time.tsx'

export function SignInLink({
  email,
  link,
  expiresAt,
}: {
  email: string
  link: string
  expiresAt: number
}) {
  return (
    <div className="grid grid-cols-1 gap-2">
      <p className="text-muted">
        Send this link to <span className="font-medium text-ink">{email}</span> and nobody else. It
        signs them in once, and expires <Time at={expiresAt} />.
      </p>
      <CodeBlock label="the link" text={link} />
    </div>
  )
}

import { codeOf } from '../api/errors.ts'
import { Button } from '../ui/button.tsx'
import { ErrorNotice, Notice } from '../ui/notice.tsx'

interface Props {
  error: Error | null
  label?: string
  onForce(): void
}

/** Why cookies were not stored. Where nothing could check them, the person may insist. */
export function ConnectError({ error, label = 'Store them anyway', onForce }: Props) {
  if (!error || codeOf(error) !== 'SESSION_UNCHECKED') return <ErrorNotice error={error} />
  return (
    <Notice tone="warn" action={<Button onClick={onForce}>{label}</Button>}>
      {error.message}
    </Notice>
  )
}

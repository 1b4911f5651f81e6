import { SubmitRow } from '../../ui/form.tsx'
import { ErrorNotice } from '../../ui/notice.tsx'

interface Props {
  verb: string
  isComplete: boolean
  sending: { error: Error | null; isPending: boolean }
  onCancel(): void
}

/** The error and the buttons under a policy editor in a dialog. */
export function FormEnd({ verb, isComplete, sending, onCancel }: Props) {
  return (
    <>
      <ErrorNotice error={sending.error} />
      <SubmitRow label={verb} disabled={!isComplete} busy={sending.isPending} onCancel={onCancel} />
    </>
  )
}

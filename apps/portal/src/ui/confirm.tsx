import { useMutation } from '@tanstack/react-query'
import { Button } from './button.tsx'
import { DialogButton } from './dialog.tsx'
import { Actions } from './form.tsx'
import { ErrorNotice } from './notice.tsx'

interface Props {
  verb: string
  subject: string
  /** What follows from it. */
  children: string
  action(): Promise<unknown>
}

/** Asks before something that cannot be undone. */
export function ConfirmButton({ verb, subject, children, action }: Props) {
  const name = `${verb} ${subject}`
  return (
    <DialogButton label={verb} aria-label={name} title={`${name}?`} description={children}>
      {(close) => <Answer verb={verb} action={action} close={close} />}
    </DialogButton>
  )
}

function Answer({ verb, action, close }: Pick<Props, 'verb' | 'action'> & { close(): void }) {
  const change = useMutation({ mutationFn: action, onSuccess: close })
  return (
    <>
      <ErrorNotice error={change.error} />
      <Actions>
        <Button onClick={close}>Cancel</Button>
        <Button variant="danger" busy={change.isPending} onClick={() => change.mutate()}>
          {verb}
        </Button>
      </Actions>
    </>
  )
}

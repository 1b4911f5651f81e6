import { MAX_TEXT_LENGTH, type PageDialog } from '@workbench/browser/live'
import { useId } from 'react'
import { Button } from '../ui/button.tsx'
import { TextField } from '../ui/field.tsx'
import { Actions, Form } from '../ui/form.tsx'
import { Overlay } from './overlay.tsx'

const WORDS = {
  alert: { title: 'The site says', yes: 'OK', no: undefined },
  confirm: { title: 'The site asks', yes: 'OK', no: 'Cancel' },
  prompt: { title: 'The site asks', yes: 'OK', no: 'Cancel' },
  beforeunload: { title: 'Leave this page?', yes: 'Leave', no: 'Stay' },
}

interface Props {
  dialog: PageDialog
  onAnswer(accept: boolean, text?: string): void
}

/** A dialog of the remote page, which its picture does not show. */
export function PageDialogBox({ dialog: { kind, message, defaultValue }, onAnswer }: Props) {
  const id = useId()
  const { title, yes, no } = WORDS[kind]
  return (
    <Overlay
      role="alertdialog"
      aria-labelledby={`${id}-title`}
      aria-describedby={`${id}-message`}
      onEscape={() => onAnswer(false)}
    >
      <Form onSubmit={({ text }) => onAnswer(true, text)}>
        <div>
          <p id={`${id}-title`} className="font-semibold">
            {title}
          </p>
          <p id={`${id}-message`} className="wrap-anywhere whitespace-pre-wrap">
            {kind === 'beforeunload' ? 'Changes that you made may not be saved.' : message}
          </p>
        </div>
        {kind === 'prompt' && (
          <TextField
            name="text"
            label="Your answer"
            defaultValue={defaultValue}
            maxLength={MAX_TEXT_LENGTH}
            required={false}
            autoFocus
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
        )}
        <Actions>
          {/* It takes the focus, so that a key that was meant for the page cannot say yes. */}
          {no && (
            <Button autoFocus={kind !== 'prompt'} onClick={() => onAnswer(false)}>
              {no}
            </Button>
          )}
          <Button type="submit" variant="primary" autoFocus={!no}>
            {yes}
          </Button>
        </Actions>
      </Form>
    </Overlay>
  )
}

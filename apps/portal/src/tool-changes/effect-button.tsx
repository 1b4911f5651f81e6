import { useMutation } from '@tanstack/react-query'
import type { Effect } from '../access/rules.ts'
import type { Integration } from '../api/integrations.ts'
import { Badge } from '../ui/badge.tsx'
import { DialogButton } from '../ui/dialog.tsx'
import { Choice } from '../ui/field.tsx'
import { Form, type FormValues, SubmitRow } from '../ui/form.tsx'
import { ErrorNotice } from '../ui/notice.tsx'
import { serverRoute, useCorrections } from './queries.ts'

const CHOICES: { effect?: Effect; label: string; hint: string }[] = [
  { label: 'As the server says', hint: 'A tool that says nothing counts as destructive.' },
  { effect: 'read', label: 'Reads', hint: 'It changes nothing.' },
  { effect: 'write', label: 'Writes', hint: 'It only adds, and nothing is lost.' },
  { effect: 'destructive', label: 'Destructive', hint: 'It may delete or overwrite.' },
]

/** Lets whoever manages a server say what one of its tools does. */
export function EffectButton({ integration, tool }: { integration: Integration; tool: string }) {
  const corrections = useCorrections(integration.name)
  if (!corrections) return null
  const corrected = corrections[tool]
  return (
    <div className="flex items-center gap-2 empty:hidden">
      {corrected && <Badge>Corrected</Badge>}
      {integration.canManage && (
        <DialogButton
          label="Effect"
          aria-label={`Correct the effect of ${tool}`}
          title={`The effect of ${tool}`}
          description={`An agent's policy allows or denies a tool by its effect.${integration.shared ? ' Your choice holds for everyone.' : ''}`}
        >
          {(close) => (
            <EffectForm server={integration.name} tool={tool} corrected={corrected} close={close} />
          )}
        </DialogButton>
      )}
    </div>
  )
}

interface FormProps {
  server: string
  tool: string
  corrected?: Effect
  close(): void
}

function EffectForm({ server, tool, corrected, close }: FormProps) {
  const save = useMutation({
    mutationFn(values: FormValues) {
      const effect = CHOICES.find(({ label }) => label === values.effect)?.effect ?? null
      return serverRoute.effects.$put({ param: { name: server }, json: { tool, effect } })
    },
    onSuccess: close,
  })
  return (
    <Form onSubmit={save.mutate}>
      <div role="radiogroup" aria-label="Effect">
        {CHOICES.map(({ effect, label, hint }) => (
          <Choice
            key={label}
            type="radio"
            name="effect"
            value={label}
            label={label}
            hint={hint}
            defaultChecked={effect === corrected}
          />
        ))}
      </div>
      <ErrorNotice error={save.error} />
      <SubmitRow label="Save" busy={save.isPending} onCancel={close} />
    </Form>
  )
}

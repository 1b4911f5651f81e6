import { type UseMutationResult, useMutation } from '@tanstack/react-query'
import { stringifyJson } from '@workbench/common/json'
import { Play } from 'lucide-react'
import { useState } from 'react'
import { api, exactBody } from '../../api/client.ts'
import { type Integration, needsConnecting } from '../../api/integrations.ts'
import { type Tool, useTool } from '../../api/tools.ts'
import { Button } from '../../ui/button.tsx'
import { DialogButton } from '../../ui/dialog.tsx'
import { SelectField } from '../../ui/field.tsx'
import { Fold } from '../../ui/fold.tsx'
import { Actions, Form, type FormValues } from '../../ui/form.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { ErrorNotice, Notice } from '../../ui/notice.tsx'
import { ScrollText } from '../../ui/scroll-text.tsx'
import { ArgumentField } from './argument-field.tsx'
import { argumentsOf, readArguments } from './arguments.ts'
import { FileField } from './file-field.tsx'
import { fileSlotsOf, withFiles } from './file-slots.ts'
import { type Success, TryResult } from './try-result.tsx'

export type Outcome = (Success | { error: string; message: string }) & { warnings?: string[] }

const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: 'nearest' })

interface Props {
  integration: Integration
  tool: Pick<Tool, 'name' | 'description'>
}

export function TryButton({ integration, tool }: Props) {
  const { name, description } = tool
  return (
    <DialogButton
      label="Try"
      aria-label={`Try ${name}`}
      title={name}
      description={description}
      wide
    >
      {() => <TryDialog integration={integration} tool={tool} />}
    </DialogButton>
  )
}

function TryDialog({ integration, tool }: Props) {
  return (
    <Loaded query={useTool(integration.name, tool.name)}>
      {(loaded) => <TryForm integration={integration} tool={loaded} />}
    </Loaded>
  )
}

/** The dialog opened before the schema came, so it had no field to focus. */
const focusFirst = (form: HTMLElement | null) =>
  form?.querySelector<HTMLElement>('input, select, textarea, button')?.focus()

function TryForm({ integration, tool }: { integration: Integration; tool: Tool }) {
  const { name, accounts } = integration
  const slots = fileSlotsOf(tool.schema)
  const fields = argumentsOf(tool.schema).flatMap((field) => {
    const own = slots.filter(({ path }) => path[0] === field.name)
    if (own.some(({ path, isOnlyFile }) => path.length === 1 && isOnlyFile)) return []
    // A chosen file may be all that the argument needs.
    return { ...field, required: field.required && own.length === 0 }
  })
  const [account, setAccount] = useState(accounts.find(({ isDefault }) => isDefault)?.account)

  const run = useMutation({
    async mutationFn(values: FormValues): Promise<Outcome> {
      const args = withFiles(readArguments(fields, values), slots, values)
      const json = { tool: tool.name, args, account }
      // The client's own JSON.stringify would send a long number as text.
      const init = { body: stringifyJson(json) }
      const reply = api.integrations[':name'].try.$post({ param: { name }, json }, { init })
      return (await exactBody(reply)).outcome
    },
  })

  return (
    <Form ref={focusFirst} onSubmit={run.mutate}>
      {accounts.length > 1 && (
        <SelectField
          label="Account"
          value={account}
          onChange={(event) => setAccount(event.target.value)}
        >
          {accounts.map(({ account: label }) => (
            <option key={label} value={label}>
              {label}
            </option>
          ))}
        </SelectField>
      )}
      <div className="grid grid-cols-1 gap-4 empty:hidden sm:grid-cols-2 sm:*:only:col-span-2">
        {fields.map((argument) => (
          <ArgumentField key={argument.name} argument={argument} />
        ))}
        {slots.map((slot) => (
          <FileField key={slot.field} slot={slot} />
        ))}
      </div>
      {fields.some(({ kind }) => kind === 'json') && (
        <Fold title="What the JSON may hold">
          <ScrollText label="Schema" text={stringifyJson(tool.schema, undefined, 2)} />
        </Fold>
      )}
      <RunRow integration={integration} effect={tool.effect} run={run} />
    </Form>
  )
}

interface RunProps {
  integration: Integration
  effect: Tool['effect']
  run: Pick<UseMutationResult<Outcome>, 'isPending' | 'error' | 'data'>
}

/** Ends a form that runs a tool: the warning, the button, and what came of it. */
export function RunRow({ integration, effect, run }: RunProps) {
  const { displayName } = integration
  return (
    <>
      {needsConnecting(integration) && (
        <Notice>Connect {displayName} first: until then, this tool cannot run.</Notice>
      )}
      {!needsConnecting(integration) && effect !== 'read' && (
        <Notice tone="warn">This runs for real, and can change data in {displayName}.</Notice>
      )}
      <Actions>
        <Button type="submit" variant="primary" icon={Play} busy={run.isPending}>
          Run
        </Button>
      </Actions>
      <ErrorNotice error={run.error} />
      {run.data && (
        <div ref={reveal} className="grid scroll-my-6 grid-cols-1 gap-4">
          {run.data.warnings?.map((warning) => (
            <Notice key={warning} tone="warn">
              {warning}
            </Notice>
          ))}
          {'error' in run.data ? (
            <Notice tone="bad" title={run.data.error}>
              {run.data.message}
            </Notice>
          ) : (
            <TryResult {...run.data} />
          )}
        </div>
      )}
    </>
  )
}

import { useMutation } from '@tanstack/react-query'
import { stringifyJson } from '@workbench/common/json'
import { Play } from 'lucide-react'
import { useState } from 'react'
import { api, exactBody } from '../../api/client.ts'
import { type Integration, needsConnecting, type Tool } from '../../api/integrations.ts'
import { Button } from '../../ui/button.tsx'
import { SelectField } from '../../ui/field.tsx'
import { Actions, Form, type FormValues } from '../../ui/form.tsx'
import { ErrorNotice, Notice } from '../../ui/notice.tsx'
import { ArgumentField } from './argument-field.tsx'
import { argumentsOf, readArguments } from './arguments.ts'
import { type Success, TryResult } from './try-result.tsx'

type Outcome = (Success | { error: string; message: string }) & { warnings?: string[] }

const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: 'nearest' })

export function TryForm({ integration, tool }: { integration: Integration; tool: Tool }) {
  const { name, displayName, accounts } = integration
  const fields = argumentsOf(tool.schema)
  const [account, setAccount] = useState(accounts.find(({ isDefault }) => isDefault)?.account)

  const run = useMutation({
    async mutationFn(values: FormValues): Promise<Outcome> {
      const json = { tool: tool.name, args: readArguments(fields, values), account }
      // The client's own JSON.stringify would send a long number as text.
      const init = { body: stringifyJson(json) }
      const reply = api.integrations[':name'].try.$post({ param: { name }, json }, { init })
      return (await exactBody(reply)).outcome
    },
  })

  return (
    <Form onSubmit={run.mutate}>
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
      </div>
      {needsConnecting(integration) && (
        <Notice>Connect {displayName} first: until then, this tool cannot run.</Notice>
      )}
      {!needsConnecting(integration) && tool.effect !== 'read' && (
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
    </Form>
  )
}

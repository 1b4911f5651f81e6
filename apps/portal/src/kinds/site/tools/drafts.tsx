import { useIsMutating, useMutation } from '@tanstack/react-query'
import { stringifyJson } from '@workbench/common/json'
import { useRef } from 'react'
import { body, exactBody } from '../../../api/client.ts'
import type { Integration } from '../../../api/integrations.ts'
import { ArgumentField } from '../../../pages/integration/argument-field.tsx'
import { argumentsOf, readArguments, typeOf } from '../../../pages/integration/arguments.ts'
import { type Outcome, RunRow } from '../../../pages/integration/try-form.tsx'
import { Button } from '../../../ui/button.tsx'
import { DialogButton } from '../../../ui/dialog.tsx'
import { Actions, Form, type FormValues, valuesOf } from '../../../ui/form.tsx'
import { ErrorNotice } from '../../../ui/notice.tsx'
import { type LearnedTool, siteRoute } from '../queries.ts'
import { editOf, RequestLine, ToolFields } from './fields.tsx'

const route = siteRoute.drafts[':index']

/** An edit names arguments as the one before left them, so a draft's requests wait their turn. */
const IN_TURN = { id: 'drafts' }

const SAVING = ['save-draft']

interface Props {
  integration: Integration
  index: number
  draft: LearnedTool
}

const paramOf = ({ integration, index }: Props) => ({
  name: integration.name,
  index: String(index),
})

/** One draft. Each edit is sent as its field loses the focus, so a reload keeps it. */
export function Draft(props: Props & { onSaved(tool: string): void }) {
  const { integration, index, draft } = props
  const param = paramOf(props)
  const form = useRef<HTMLFormElement>(null)
  const latest = useRef(draft)
  const isChanged = useRef(false)

  async function sendEdit(values: FormValues) {
    const { tools } = await exactBody(route.$patch({ param, json: editOf(latest.current, values) }))
    latest.current = tools[index] ?? latest.current
  }
  const edit = useMutation({ scope: IN_TURN, mutationFn: sendEdit })
  // A save moves the later drafts up, so until it ends, an index may name another draft.
  const isMoving = useIsMutating({ mutationKey: SAVING }) > 0
  const save = useMutation({
    mutationKey: SAVING,
    scope: IN_TURN,
    async mutationFn(values: FormValues) {
      await sendEdit(values)
      props.onSaved((await body(route.save.$post({ param }))).tool)
    },
  })
  function onBlur() {
    if (!isChanged.current || isMoving) return
    isChanged.current = false
    save.reset()
    edit.mutate(valuesOf(form.current))
  }

  return (
    <li className="card grid grid-cols-1 gap-4 p-4" inert={isMoving} onBlur={onBlur}>
      <h4>
        <RequestLine tool={draft} />
      </h4>
      <div onChange={() => (isChanged.current = true)}>
        <Form ref={form} onSubmit={save.mutate}>
          <ToolFields site={integration.name} tool={draft} />
        </Form>
      </div>
      {/* Outside the form, since the dialog holds one too. */}
      <Actions>
        <DialogButton
          label="Try"
          title={`Try ${draft.name}`}
          description="The fields start with what you recorded."
          wide
        >
          {() => (edit.error ? <ErrorNotice error={edit.error} /> : <TryDraft {...props} />)}
        </DialogButton>
        <Button
          variant="primary"
          busy={save.isPending}
          onClick={() => form.current?.requestSubmit()}
        >
          Save
        </Button>
      </Actions>
      <ErrorNotice error={save.error ?? edit.error} />
    </li>
  )
}

function TryDraft(props: Props) {
  const { integration, draft } = props
  const open = draft.arguments.filter(({ fixed }) => !fixed)
  const fields = argumentsOf({
    properties: Object.fromEntries(
      open.map(({ name, description, example }) => [
        name,
        { description, type: example === null ? undefined : typeOf(example) },
      ]),
    ),
    required: open.filter(({ example }) => example !== '').map(({ name }) => name),
  })
  const run = useMutation({
    scope: IN_TURN,
    async mutationFn(values: FormValues): Promise<Outcome> {
      const json = { args: readArguments(fields, values) }
      const init = { body: stringifyJson(json) }
      return (
        await exactBody(route.try.$post({ param: paramOf(props), query: {}, json }, { init }))
      ).outcome
    },
  })
  return (
    <Form onSubmit={run.mutate}>
      <div className="grid grid-cols-1 gap-4 empty:hidden sm:grid-cols-2 sm:*:only:col-span-2">
        {fields.map((field) => (
          <ArgumentField
            key={field.name}
            argument={field}
            value={open.find(({ name }) => name === field.name)?.example}
          />
        ))}
      </div>
      <RunRow integration={integration} effect={draft.effect} run={run} />
    </Form>
  )
}

import { useMutation } from '@tanstack/react-query'
import type { InferResponseType } from 'hono/client'
import { useState } from 'react'
import { api, body } from '../../api/client.ts'
import { codeOf } from '../../api/errors.ts'
import { Badge } from '../../ui/badge.tsx'
import { buttonStyle } from '../../ui/button.tsx'
import { TextArea } from '../../ui/field.tsx'
import { Done, Form, type FormValues, SubmitRow } from '../../ui/form.tsx'
import { List, Row } from '../../ui/list.tsx'
import { ErrorNotice, Notice } from '../../ui/notice.tsx'
import { count } from '../../ui/text.ts'
import { SharedChoice } from '../controls.tsx'

type Report = InferResponseType<typeof api.servers.import.$post>

export function ImportForm({ close }: { close(): void }) {
  const [text, setText] = useState('')
  const read = useMutation({ mutationFn: (file: File) => file.text(), onSuccess: setText })
  const run = useMutation({
    mutationFn: ({ shared }: FormValues) =>
      body(api.servers.import.$post({ json: { text, shared: Boolean(shared) } })),
  })

  if (run.data) return <Outcome report={run.data} close={close} />
  return (
    <Form onSubmit={run.mutate}>
      <TextArea
        label="Configuration"
        autoComplete="off"
        placeholder={'{ "mcpServers": { … } }'}
        hint="Claude Code keeps it in ~/.claude.json or .mcp.json, Cursor in ~/.cursor/mcp.json, and VS Code in .vscode/mcp.json."
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <label
        className={`${buttonStyle()} relative w-fit outline-accent has-focus-visible:outline-2`}
      >
        Choose a file
        <input
          type="file"
          className="sr-only"
          onChange={({ target }) => target.files?.[0] && read.mutate(target.files[0])}
        />
      </label>
      <SharedChoice />
      {codeOf(run.error) === 'BODY_TOO_LARGE' ? (
        <Notice tone="bad">That is over the limit of 1 MiB. Paste only its "mcpServers".</Notice>
      ) : (
        <ErrorNotice error={run.error ?? read.error} />
      )}
      <SubmitRow label="Import" busy={run.isPending} onCancel={close} />
    </Form>
  )
}

function Outcome({ report: { added, skipped }, close }: { report: Report; close(): void }) {
  return (
    <>
      <Notice tone={added.length > 0 ? 'good' : 'neutral'}>
        Added {count(added.length, 'server')}, and skipped {skipped.length}.
      </Notice>
      <List>
        {added.map(({ name, note }) => (
          <Row key={name} title={name} badges={<Badge tone="good">Added</Badge>} detail={note} />
        ))}
        {skipped.map(({ label, reason }, index) => (
          <Row key={index} title={label} badges={<Badge>Skipped</Badge>} detail={reason} />
        ))}
      </List>
      <Done onClick={close} />
    </>
  )
}

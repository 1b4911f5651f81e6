import { useState } from 'react'
import { Button } from '../../ui/button.tsx'
import { TextField } from '../../ui/field.tsx'
import { Actions, Form } from '../../ui/form.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Segmented } from '../../ui/segmented.tsx'
import { AddApiForm } from '../api/add-form.tsx'
import { AddFoundServer } from '../mcp/form.tsx'
import { AddFoundSite } from '../site/add-form.tsx'
import type { Finding, Inspection, Subject } from './inspect.ts'

const LABELS: Record<Finding['kind'], string> = {
  mcp: 'Its MCP server',
  api: 'Its API',
  locked: 'Its API',
  website: 'Its website',
}

interface Props {
  inspection: Inspection
  subject: Subject
  onRetry(subject: Subject): void
  close(): void
}

/** What an address turned out to be. If it is several things, the person chooses one. */
export function Findings(props: Props) {
  const { found } = props.inspection
  const [kind, setKind] = useState(found[0]?.kind)
  const chosen = found.find((it) => it.kind === kind)
  if (!chosen) return null
  const options = found.map((it) => ({ value: it.kind, label: LABELS[it.kind] }))
  return (
    <>
      {found.length > 1 && (
        <Segmented label="What to add" options={options} value={chosen.kind} onChange={setKind} />
      )}
      <Found {...props} finding={chosen} />
    </>
  )
}

function Found({ finding, inspection, subject, onRetry, close }: Props & { finding: Finding }) {
  switch (finding.kind) {
    case 'mcp':
      return <AddFoundServer found={finding} close={close} />
    case 'api':
      return (
        <AddApiForm
          found={finding}
          source={{ url: finding.url, key: subject.key, file: subject.file }}
          redirectUri={inspection.redirectUri}
          close={close}
        />
      )
    case 'locked':
      return (
        <Form onSubmit={({ key }) => onRetry({ ...subject, key })}>
          <Notice tone={subject.key ? 'bad' : 'info'} title="It needs a key">
            {finding.message}
          </Notice>
          <TextField
            name="key"
            label="API key or token"
            type="password"
            autoFocus
            defaultValue={subject.key}
            hint="It is sent only to the address above."
          />
          <Actions>
            <Button type="submit" variant="primary">
              Continue
            </Button>
          </Actions>
        </Form>
      )
    case 'website':
      return <AddFoundSite found={finding} close={close} />
  }
}

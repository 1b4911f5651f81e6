import { useMutation } from '@tanstack/react-query'
import { visible } from '@workbench/policy/visible'
import { ArrowDown, ArrowUp, Plus, Trash2 } from 'lucide-react'
import { useState } from 'react'
import { Button, IconButton } from '../../../ui/button.tsx'
import { Choice, SelectField, TextField } from '../../../ui/field.tsx'
import { Form, SubmitRow } from '../../../ui/form.tsx'
import { ErrorNotice, Notice } from '../../../ui/notice.tsx'
import { type Recipe, type Site, siteRoute } from '../queries.ts'
import {
  ACTIONS,
  type Action,
  type Choices,
  choicesOf,
  type Row,
  recipeOf,
  rowsOf,
  sentenceOf,
} from './rows.ts'

const FIRST: Recipe = { steps: [{ goto: 'loginUrl' }] }

export function StepEditor({ name, site, close }: { name: string; site: Site; close(): void }) {
  const saved = site.recipe ?? FIRST
  const [rows, setRows] = useState(() => rowsOf(saved.steps, site.steps))
  const save = useMutation({
    mutationFn: () =>
      siteRoute.recipe.$put({ param: { name }, json: { recipe: recipeOf(rows, saved) } }),
    onSuccess: close,
  })
  function add() {
    const id = Math.max(-1, ...rows.map((row) => row.id)) + 1
    setRows([...rows, { id, action: 'click', target: '', value: '', optional: false }])
  }

  return (
    <Form onSubmit={() => save.mutate()}>
      {rows.map((row, index) => {
        const others = rows.toSpliced(index, 1)
        return (
          <StepFields
            key={row.id}
            row={row}
            number={index + 1}
            choices={choicesOf(saved)}
            onChange={(change) => setRows(rows.with(index, { ...row, ...change }))}
            onMove={(by) => setRows(others.toSpliced(Math.max(0, index + by), 0, row))}
            onRemove={() => setRows(others)}
          />
        )
      })}
      <div>
        <Button icon={Plus} onClick={add}>
          Add a step
        </Button>
      </div>
      {rows.length === 0 && (
        <Notice tone="warn">
          With no steps, everyone logs in by hand each time.
          {saved.allowHosts?.length
            ? " Since the login used another host, everyone's connections end too."
            : ''}
        </Notice>
      )}
      <ErrorNotice error={save.error} />
      <SubmitRow label="Save the steps" busy={save.isPending} onCancel={close} />
    </Form>
  )
}

interface StepProps {
  row: Row
  number: number
  choices: Choices
  onChange(change: Partial<Row>): void
  onMove(by: number): void
  onRemove(): void
}

function StepFields({ row, number, choices, onChange, onMove, onRemove }: StepProps) {
  const { target, example } = ACTIONS[row.action]
  const isText = !choices.some(({ value }) => value === row.value)
  return (
    <fieldset
      aria-label={`Step ${number}`}
      className="grid min-w-0 grid-cols-1 gap-2 rounded-lg border border-line p-3"
    >
      <div className="flex items-center gap-1">
        <p className="grow">
          <span className="font-medium">{number}.</span> {visible(sentenceOf(row) ?? '')}
        </p>
        <IconButton icon={ArrowUp} label="Move up" onClick={() => onMove(-1)} />
        <IconButton icon={ArrowDown} label="Move down" onClick={() => onMove(1)} />
        <IconButton icon={Trash2} label="Remove" onClick={onRemove} />
      </div>
      <div className="grid grid-cols-1 gap-3 sm:auto-cols-fr sm:grid-flow-col sm:grid-cols-[8.5rem]">
        <SelectField
          label="Action"
          value={row.action}
          onChange={({ target }) => onChange({ action: target.value as Action })}
        >
          {Object.entries(ACTIONS).map(([action, { label }]) => (
            <option key={action} value={action}>
              {label}
            </option>
          ))}
        </SelectField>
        {row.action === 'fill' && (
          <SelectField
            label="What"
            required={false}
            value={isText ? '' : row.value}
            onChange={({ target }) => onChange({ value: target.value })}
          >
            {choices.map(({ value, label }) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
            <option value="">The same text for everyone</option>
          </SelectField>
        )}
        <TextField
          label={target}
          placeholder={example}
          value={row.target}
          onChange={({ target }) => onChange({ target: target.value })}
        />
      </div>
      {row.action === 'fill' && isText && (
        <TextField
          label="Text"
          required={false}
          hint="Everyone who uses this site can read it, so never put a password here."
          value={row.value}
          onChange={({ target }) => onChange({ value: target.value })}
        />
      )}
      <Choice
        type="checkbox"
        label="Skip it if the site does not need it"
        checked={row.optional}
        onChange={({ target }) => onChange({ optional: target.checked })}
      />
    </fieldset>
  )
}

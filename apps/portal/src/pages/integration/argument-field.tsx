import { stringifyJson } from '@workbench/common/json'
import { SelectField, TextArea, TextField } from '../../ui/field.tsx'
import type { Argument } from './arguments.ts'

const FORMATS: Partial<Record<Argument['kind'], string>> = { lines: 'One to a line', json: 'JSON' }

const show = (value: unknown) => (typeof value === 'string' ? value : stringifyJson(value))

/** `value` is what the field starts with. */
export function ArgumentField({ argument, value }: { argument: Argument; value?: unknown }) {
  const { name, kind, required, description, choices, outline } = argument
  const text = kind === 'choice' ? stringifyJson : show
  const defaultValue = value === undefined ? undefined : text(value)
  const field = { name, label: name, hint: description, optional: !required, defaultValue }
  const fallback = argument.default === undefined ? undefined : `Default: ${show(argument.default)}`

  if (kind === 'number')
    return <TextField {...field} type="number" step="any" placeholder={fallback} />
  if (kind !== 'choice') {
    return (
      <TextArea
        {...field}
        placeholder={[FORMATS[kind], outline, fallback].filter(Boolean).join('. ')}
      />
    )
  }
  return (
    <SelectField {...field}>
      <option value="">{required ? 'Choose…' : (fallback ?? 'Not set')}</option>
      {choices?.map((choice) => (
        <option key={stringifyJson(choice)} value={stringifyJson(choice)}>
          {show(choice)}
        </option>
      ))}
    </SelectField>
  )
}

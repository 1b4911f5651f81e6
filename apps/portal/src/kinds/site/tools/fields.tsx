import { stringifyJson } from '@workbench/common/json'
import { visible } from '@workbench/policy/visible'
import { Choice, SelectField, TextArea, TextField } from '../../../ui/field.tsx'
import type { FormValues } from '../../../ui/form.tsx'
import type { LearnedTool } from '../queries.ts'

const EFFECTS: Record<LearnedTool['effect'], string> = {
  read: 'Reads',
  write: 'Writes',
  destructive: 'Destructive',
}

/** People type names as words, and a tool's or an argument's name has no spaces. */
const nameOf = (typed?: string) => typed?.trim().replace(/\s+/g, '_')

/** What `ToolFields` holds, as a change to `tool`. Arguments are matched by position. */
export const editOf = (tool: LearnedTool, values: FormValues) => ({
  name: nameOf(values.name),
  description: values.description,
  effect: values.effect as LearnedTool['effect'],
  arguments: Object.fromEntries(
    tool.arguments.map(({ name }, at) => [
      name,
      {
        name: nameOf(values[`name-${at}`]),
        description: values[`description-${at}`],
        fixed: `fixed-${at}` in values,
      },
    ]),
  ),
})

export function RequestLine({ tool }: { tool: LearnedTool }) {
  return (
    <code className="text-[0.8125rem]">
      {tool.method.toUpperCase()} {visible(tool.path)}
    </code>
  )
}

/** What a person can change in a draft or a saved tool. `site` starts the name that agents call. */
export function ToolFields({ site, tool }: { site: string; tool: LearnedTool }) {
  return (
    <>
      <div className="grid grid-cols-1 gap-4 sm:grid-cols-[2fr_1fr]">
        <TextField
          name="name"
          label="Tool name"
          defaultValue={tool.name}
          hint={`Spaces become _, and its full name starts with ${site}__`}
        />
        <SelectField
          name="effect"
          label="Effect"
          defaultValue={tool.effect}
          hint="Agents' access rules go by this."
        >
          {Object.entries(EFFECTS).map(([effect, label]) => (
            <option key={effect} value={effect}>
              {label}
            </option>
          ))}
        </SelectField>
      </div>
      <TextArea
        name="description"
        label="Description"
        defaultValue={tool.description}
        hint="Agents choose the tool by this, so say what the job is."
      />
      {tool.arguments.length > 0 && (
        <div className="divide-y divide-line rounded-lg border border-line">
          {tool.arguments.map((argument, at) => (
            <ArgumentFields key={at} at={at} argument={argument} />
          ))}
        </div>
      )}
      {tool.notes.length > 0 && (
        <ul aria-label="What a call does" className="grid list-disc gap-1 pl-5 text-muted">
          {tool.notes.map((note) => (
            <li key={note}>{visible(note)}</li>
          ))}
        </ul>
      )}
    </>
  )
}

function ArgumentFields(props: { at: number; argument: LearnedTool['arguments'][number] }) {
  const { at, argument } = props
  return (
    <fieldset
      aria-label={`Argument ${argument.name}`}
      className="grid min-w-0 grid-cols-1 gap-x-4 gap-y-2 p-3 sm:grid-cols-[1fr_2fr]"
    >
      <TextField name={`name-${at}`} label="Argument" defaultValue={argument.name} />
      <TextField
        name={`description-${at}`}
        label="What it is"
        required={false}
        defaultValue={argument.description}
      />
      <Choice
        type="checkbox"
        name={`fixed-${at}`}
        label="Keep it as recorded"
        defaultChecked={argument.fixed}
      />
      <p className="line-clamp-2 py-1 text-muted">
        Recorded:{' '}
        <code className="text-xs">{visible(stringifyJson(argument.example ?? null))}</code>
      </p>
    </fieldset>
  )
}

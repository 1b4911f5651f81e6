import type { Picker, PickerOption } from '@workbench/browser/live'
import { useId } from 'react'
import { TextField } from '../ui/field.tsx'
import { Form, SubmitRow } from '../ui/form.tsx'
import { Overlay } from './overlay.tsx'

const ROWS = 7

interface Props<Kind extends Picker = Picker> {
  picker: Kind
  /** With no value, the page's choice stays as it is. */
  onPick(value?: string): void
}

/** A drop-down list or a picker of the remote page, which its picture does not show. */
export function PickerBox({ picker, onPick }: Props) {
  const label = picker.label || 'Your choice'
  return (
    <Overlay role="dialog" aria-label="Choose for the page" onEscape={onPick}>
      <Form onSubmit={({ value }) => onPick(value)}>
        {picker.kind === 'select' ? (
          <OptionList picker={{ ...picker, label }} onPick={onPick} />
        ) : (
          <TextField
            name="value"
            label={label}
            type={picker.kind}
            defaultValue={picker.value}
            min={picker.min}
            max={picker.max}
            step={picker.step}
            required={false}
            autoFocus
          />
        )}
        <SubmitRow label="Choose" busy={false} onCancel={() => onPick()} />
      </Form>
    </Overlay>
  )
}

/** Neighbours of one group, each with its index among all the options. */
function runsOf(options: PickerOption[]) {
  const runs: { group?: string; from: number; options: PickerOption[] }[] = []
  options.forEach((option, index) => {
    const last = runs.at(-1)
    if (last && last.group === option.group) last.options.push(option)
    else runs.push({ group: option.group, from: index, options: [option] })
  })
  return runs
}

function OptionList({ picker, onPick }: Props<Extract<Picker, { kind: 'select' }>>) {
  const id = useId()
  return (
    <div className="grid grid-cols-1 gap-1.5">
      <label htmlFor={id} className="truncate font-medium">
        {picker.label}
      </label>
      <select
        id={id}
        name="value"
        size={Math.min(picker.options.length + 1, ROWS)}
        defaultValue={picker.selected}
        // biome-ignore lint/a11y/noAutofocus: the person has just opened this list.
        autoFocus
        onClick={({ target }) => target instanceof HTMLOptionElement && onPick(target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter') return
          event.preventDefault()
          onPick(event.currentTarget.value || undefined)
        }}
        className="-outline-offset-1 min-h-9 w-full rounded-lg border border-edge bg-surface p-1 text-base sm:text-sm"
      >
        {runsOf(picker.options).map(({ group, from, options }) => {
          const items = options.map(({ label, disabled }, at) => (
            <option
              key={from + at}
              value={from + at}
              disabled={disabled}
              className="truncate rounded px-2 py-1"
            >
              {label}
            </option>
          ))
          if (group === undefined) return items
          return (
            <optgroup key={from} label={group}>
              {items}
            </optgroup>
          )
        })}
      </select>
      {picker.leftOut > 0 && (
        <p className="text-muted text-xs">
          The last {picker.leftOut.toLocaleString('en')} are not listed. To choose one, cancel and
          type its first letters.
        </p>
      )}
    </div>
  )
}

import { ChevronDown, Search } from 'lucide-react'
import { type ComponentProps, type ReactNode, useId } from 'react'

// Under 16px, a phone zooms in on the control that has the focus.
const CONTROL =
  'w-full min-w-0 rounded-lg border border-edge bg-surface px-2.5 text-base placeholder:text-muted focus-visible:-outline-offset-1 aria-invalid:border-bad sm:text-sm'

export interface FieldProps {
  label: string
  hint?: ReactNode
  error?: string
  optional?: boolean
}
type Props<Tag extends 'input' | 'select' | 'textarea'> = FieldProps &
  Omit<ComponentProps<Tag>, 'className'>

/** Ties a label, a hint and an error to one control. */
function useField<Rest extends FieldProps>({ label, hint, error, optional, ...rest }: Rest) {
  const id = useId()
  const control = {
    id,
    required: !optional,
    'aria-invalid': error ? true : undefined,
    'aria-describedby': `${id}-notes`,
    ...rest,
  }
  const frame = (element: ReactNode) => (
    <div className="grid grid-cols-1 content-start gap-1.5">
      <div className="flex items-baseline justify-between gap-3">
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        {optional && <span className="shrink-0 text-muted text-xs">Optional</span>}
      </div>
      {element}
      <div id={`${id}-notes`} className="text-xs empty:hidden">
        {error && (
          <p role="alert" className="text-bad">
            {error}
          </p>
        )}
        {hint && <p className="text-muted">{hint}</p>}
      </div>
    </div>
  )
  return { control, frame }
}

export function TextField(props: Props<'input'>) {
  const { control, frame } = useField(props)
  return frame(
    <input autoComplete="off" spellCheck={false} className={`${CONTROL} h-9`} {...control} />,
  )
}

export function TextArea(props: Props<'textarea'>) {
  const { control, frame } = useField(props)
  const style = `${CONTROL} field-sizing-content max-h-64 min-h-9 py-[7px]`
  return frame(<textarea rows={1} spellCheck={false} className={style} {...control} />)
}

export function SelectField(props: Props<'select'>) {
  const { control, frame } = useField(props)
  return frame(
    <div className="relative">
      <select className={`${CONTROL} h-9 appearance-none pr-8`} {...control} />
      <ChevronDown className="pointer-events-none absolute top-2.5 right-2.5 text-muted" />
    </div>,
  )
}

interface ChoiceProps extends Omit<ComponentProps<'input'>, 'className'> {
  type: 'checkbox' | 'radio'
  label: string
  hint?: string
}

export function Choice({ label, hint, ...input }: ChoiceProps) {
  return (
    <label className="flex items-start gap-2.5 py-1">
      <input className="mt-0.5 size-4 shrink-0" {...input} />
      <span>
        {label}
        {hint && <span className="block text-muted text-xs">{hint}</span>}
      </span>
    </label>
  )
}

export function SearchField(props: { label: string; value: string; onChange(text: string): void }) {
  return (
    <div className="relative grow">
      <Search className="pointer-events-none absolute top-2.5 left-2.5 text-muted" />
      <input
        type="search"
        aria-label={props.label}
        placeholder={props.label}
        value={props.value}
        onChange={(event) => props.onChange(event.target.value)}
        className={`${CONTROL} h-9 pl-8`}
      />
    </div>
  )
}

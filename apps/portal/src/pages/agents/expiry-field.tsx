import { SelectField } from '../../ui/field.tsx'

const DAY_MS = 86_400_000
const LIFETIMES_IN_DAYS = [7, 30, 90, 365]

/** The field's value as a time: `null` for never, and nothing for as it was. */
export function expiryOf(value: string | undefined) {
  if (value === 'never') return null
  return value ? Date.now() + Number(value) * DAY_MS : undefined
}

export function ExpiryField({ current }: { current?: number }) {
  return (
    <SelectField name="expires" label="Expires" required={false}>
      {current !== undefined && (
        <option value="">
          {new Date(current).toLocaleDateString(undefined, { dateStyle: 'medium' })}
        </option>
      )}
      <option value="never">Never</option>
      {LIFETIMES_IN_DAYS.map((days) => (
        <option key={days} value={days}>
          In {days} days
        </option>
      ))}
    </SelectField>
  )
}

import type { Attributes } from './visibility.ts'

/** A submit button. Unlike a field, it needs no name. */
export interface Button {
  label: string
  name?: string
  value: string
  /** Where and how this button sends the form, if that differs from the form's own. */
  action?: URL
  method?: string
}

export interface Choice {
  value: string
  label: string
  isChosen: boolean
}

const MAX_CHOICES = 50

export const tidy = (text: string) => text.replace(/\s+/g, ' ').trim()
const quoted = (text: string) => JSON.stringify(text)

/** A field as the Markdown shows it, such as `{text title="Hello" required}`. */
export function showField(type: string, attributes: Attributes, rest = ''): string {
  const { name, value, placeholder, checked, multiple, required, readonly } = attributes
  const isBox = type === 'checkbox' || type === 'radio'
  const shown = isBox ? (value ?? 'on') : type === 'password' || type === 'file' ? '' : value
  const hint = attributes['aria-label'] ?? placeholder
  const flags = Object.entries({ checked, multiple, required, readonly })
    .map(([flag, given]) => (given === undefined ? '' : ` ${flag}`))
    .join('')
  return `{${type} ${name}${shown ? `=${quoted(shown)}` : ''}${flags}${hint ? ` (${tidy(hint)})` : ''}${rest}}`
}

export function showList(attributes: Attributes, choices: Choice[]): string {
  const chosen = choices.filter((it) => it.isChosen)
  const current = attributes.multiple === undefined ? [chosen.at(-1) ?? choices[0]] : chosen
  const value = current.map((it) => it?.value).join(',')
  return showField('select', { ...attributes, value }, `: ${listChoices(choices)}`)
}

export function listChoices(choices: { value: string; label?: string }[]): string {
  const shown = choices
    .slice(0, MAX_CHOICES)
    .map(({ value, label }) => quoted(value) + (label && label !== value ? ` ${label}` : ''))
  const more = choices.length - shown.length
  return shown.join(', ') + (more > 0 ? `, and ${more} more, which can be given by their text` : '')
}

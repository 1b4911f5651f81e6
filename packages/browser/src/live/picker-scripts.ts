// Each function here is sent to the page as text, so it can use nothing else of this module.

/** What these functions use of the DOM, whose own types the server is compiled without. */
interface PageElement {
  matches(selector: string): boolean
  closest(selector: string): PageElement | null
  contains(other: PageElement): boolean
  dispatchEvent(event: Event): boolean
  shadowRoot: { activeElement: PageElement | null } | null
  childNodes: PageElement[]
  textContent: string
  ariaLabel: string | null
  labels?: PageElement[]
  options?: PageElement[]
  label: string
  selected: boolean
  type: string
  value: string
  min: string
  max: string
  step: string
}
declare const document: { activeElement: PageElement | null }
declare const getComputedStyle: (of: PageElement, part?: string) => Record<string, string>

/** A control whose picker is open. A list keeps its options, since the page may change them meanwhile. */
export interface Opened {
  control: PageElement
  options?: PageElement[]
}

/** Gives the control with an open picker, or the frame that has the focus. */
export function findFocused(): Opened | PageElement | null {
  let control = document.activeElement
  while (control?.shadowRoot?.activeElement) control = control.shadowRoot.activeElement
  if (control?.matches('iframe, frame')) return control
  if (!control?.matches('select:open, input:open')) return null
  if (!control.options) return { control }
  // A list that the page styles itself is drawn in the page, so the picture shows it.
  if (getComputedStyle(control, '::picker(select)').appearance === 'base-select') return null
  const options = [...control.options].filter(
    (option) => getComputedStyle(option).display !== 'none' && !option.closest('[hidden]'),
  )
  return { control, options }
}

export function describe(opened: Opened | null, [most, length]: [number, number]) {
  if (!opened) return undefined
  const { control, options } = opened
  // A label may wrap its list, and would then quote every option.
  const words = [...(control.labels?.[0]?.childNodes ?? [])].filter(
    (node) => !node.contains(control),
  )
  const name = control.ariaLabel ?? words.map((node) => node.textContent).join('')
  const label = name.trim().slice(0, length)
  if (!options) {
    const { type: kind, value, min, max, step } = control
    return { kind, label, value, min, max, step }
  }
  return {
    kind: 'select',
    label,
    options: options.slice(0, most).map((option) => ({
      label: option.label.slice(0, length),
      group: option.closest('optgroup')?.label.slice(0, length),
      disabled: option.matches(':disabled'),
    })),
    selected: options.findIndex((option) => option.selected),
    leftOut: Math.max(0, options.length - most),
  }
}

/** As with Chromium's own picker, a choice that changes nothing fires no event. */
export function choose({ control, options }: Opened, value: string) {
  if (control.matches(':disabled')) return
  if (options) {
    const option = options[Number.parseInt(value, 10)]
    if (!option || option.selected || option.matches(':disabled')) return
    option.selected = true
  } else {
    if (control.value === value) return
    // React wraps the element's own setter, and ignores an event for a value that was set through it.
    Reflect.set(Object.getPrototypeOf(control), 'value', value, control)
  }
  control.dispatchEvent(new Event('input', { bubbles: true, composed: true }))
  control.dispatchEvent(new Event('change', { bubbles: true }))
}

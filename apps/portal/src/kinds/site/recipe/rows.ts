import type { Recipe } from '../queries.ts'

type Step = Recipe['steps'][number]
type Slot = NonNullable<Recipe['credentials']>[number]

const SELECTOR = 'A CSS selector, or text=Sign in'
const ADDRESS = 'A path such as /home, or a full address'

export const ACTIONS = {
  goto: { label: 'Open', target: 'Page', example: `loginUrl, or ${ADDRESS.toLowerCase()}` },
  fill: { label: 'Type', target: 'Into', example: 'A CSS selector, such as input[name=user]' },
  click: { label: 'Click', target: 'Element', example: SELECTOR },
  press: { label: 'Press', target: 'Key', example: 'Enter' },
  waitFor: { label: 'Wait for', target: 'Element', example: SELECTOR },
  waitUrl: { label: 'Wait to reach', target: 'Page', example: ADDRESS },
}
export type Action = keyof typeof ACTIONS

/** A step while it is edited. */
export interface Row {
  id: number
  action: Action
  target: string
  /** What a `fill` types. */
  value: string
  optional: boolean
  /** The step as it is saved, with its sentence. */
  saved?: { step: Step; sentence?: string }
}

const isAction = (key: string): key is Action => Object.hasOwn(ACTIONS, key)

function partsOf(step: Step) {
  const [action = 'click'] = Object.keys(step).filter(isAction)
  const target = String(Reflect.get(step, action))
  const value = 'value' in step ? step.value : ''
  return { action, target, value, optional: step.optional ?? false }
}

export const rowsOf = (steps: Step[], sentences: string[]): Row[] =>
  steps.map((step, id) => ({ id, ...partsOf(step), saved: { step, sentence: sentences[id] } }))

/** The saved sentence, while it is still true. */
export function sentenceOf({ saved, action, target, value, optional }: Row) {
  const isSame =
    saved &&
    JSON.stringify(partsOf(saved.step)) === JSON.stringify({ action, target, value, optional })
  return isSame ? saved.sentence : undefined
}

function stepOf({ action, target, value, optional, saved }: Row): Step {
  const before = saved && partsOf(saved.step)
  // What the editor does not show, such as the page that a step is for, stays with the step.
  const kept = before?.action === action ? saved?.step : undefined
  // A label names the old element, and would mislead whoever reads the steps.
  const label = before?.target === target ? kept?.label : undefined
  return {
    ...kept,
    [action]: target.trim(),
    ...(action === 'fill' && { value }),
    label,
    optional: optional || undefined,
  } as Step
}

const USUAL_SLOTS: Slot[] = [
  { key: 'username', label: 'User name' },
  { key: 'password', label: 'Password', secret: true },
  { key: 'totp', label: 'Authenticator seed', secret: true },
]

/** What a step can type from the vault: the recipe's own slots, and the usual ones that it lacks. */
export function choicesOf({ credentials = [], steps }: Recipe) {
  const slots = [
    ...credentials,
    ...USUAL_SLOTS.filter(({ key }) => !credentials.some((slot) => slot.key === key)),
  ]
  const typed = steps.map((step) => partsOf(step).value).join()
  return slots.map((slot) => {
    const isSeed = typed.includes(`{{totp:${slot.key}}}`) || slot === USUAL_SLOTS[2]
    const value = `{{${isSeed ? 'totp' : 'cred'}:${slot.key}}}`
    return { slot, value, label: isSeed ? 'A one-time code' : `Your “${slot.label}”` }
  })
}
export type Choices = ReturnType<typeof choicesOf>

/** Null without steps. A slot that no step types is dropped, since it would still ask for an entry. */
export function recipeOf(rows: Row[], saved: Recipe): Recipe | null {
  if (rows.length === 0) return null
  const isTyped = ({ key }: Slot) =>
    rows.some(({ action, value }) => action === 'fill' && value.includes(`:${key}}}`))
  const credentials = choicesOf(saved).map(({ slot }) => slot)
  return { ...saved, credentials: credentials.filter(isTyped), steps: rows.map(stepOf) }
}

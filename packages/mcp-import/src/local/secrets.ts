import { holdsKey } from '../keys.ts'
import { type Part, type Variables, variablesAmong } from '../variables.ts'

/** The secrets of one local server, which its settings name as `${NAME}`. */
export interface Secrets {
  /** By name. One whose variable is not set has no value. */
  values: Map<string, string | undefined>
  /** Makes a secret with a free name, and gives that name. */
  add(wanted: string, value: string | undefined): string
  /**
   * The text with a secret for each of its variables. Nothing if it has no variable, or if the rest
   * of it holds a key too.
   */
  around(parts: Part[]): string | undefined
}

export const reference = (name: string) => `\${${name}}`

/** A secret is also an environment variable, so it cannot take a name in `reserved`. */
export function createSecrets(variables: Variables, reserved: string[]): Secrets {
  const values = new Map<string, string | undefined>()
  const taken = new Set(['PATH', 'HOME', ...reserved])
  const byVariable = new Map<string, string>()

  function add(wanted: string, value: string | undefined) {
    let name = wanted
    for (let count = 2; taken.has(name); count++) name = `${wanted}_${count}`
    taken.add(name)
    values.set(name, value)
    return name
  }

  function fill(part: Part) {
    if (typeof part === 'string') return part
    const value = variables.lookUp(part)
    if (value === '') return value
    const name = byVariable.get(part.name) ?? add(part.envName, value)
    byVariable.set(part.name, name)
    return reference(name)
  }

  return {
    values,
    add,
    around(parts) {
      const rest = parts.map((part) => (typeof part === 'string' ? part : '')).join('')
      return variablesAmong(parts).length === 0 || holdsKey(rest)
        ? undefined
        : parts.map(fill).join('')
    },
  }
}

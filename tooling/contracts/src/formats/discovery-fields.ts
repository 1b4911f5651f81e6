import type { Rules } from '../schema/check-value.ts'
import { formsOf, type Schema } from '../schema/schema.ts'

/** Checks a `fields` selection, such as `files(id,owners/me)`, against the reply's schema. */
export function checkFields(selection: string, reply: Schema, rules: Rules): string[] {
  const groups: Schema[] = []
  let parent = reply
  let selected = reply
  for (const [token] of selection.matchAll(/[(),/.]|[^(),/.\s]+/g)) {
    if (token === '(') groups.push(selected)
    if (token === ')' && !groups.pop()) return ['query.fields has an unmatched parenthesis']
    if ('(/.'.includes(token)) parent = selected
    else if ('),'.includes(token)) parent = groups.at(-1) ?? reply
    else {
      const field = token === '*' ? {} : fieldOf(parent, token, rules)
      if (!field) return [`query.fields selects ${token}, which the reply does not have`]
      selected = field
    }
  }
  return groups.length > 0 ? ['query.fields has an unmatched parenthesis'] : []
}

function fieldOf(schema: Schema, name: string, rules: Rules): Schema | undefined {
  for (const part of formsOf(schema, rules.resolve).flat()) {
    if (part.items) return fieldOf(part.items, name, rules)
    if (part.properties && Object.hasOwn(part.properties, name)) return part.properties[name]
    if (typeof part.additionalProperties === 'object') return part.additionalProperties
  }
  return undefined
}

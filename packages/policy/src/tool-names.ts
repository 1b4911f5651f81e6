import { CodedError } from '@workbench/common'
import type { Policy } from './schema.ts'

/**
 * Refuses a rule for a misspelt tool, which would leave the real one unrestricted. It gives the
 * rules that it could not check, because `namesOf` knows no tool of their integration.
 */
export function checkToolNames({ tools = {} }: Policy, namesOf: (integration: string) => string[]) {
  return Object.entries(tools).flatMap(([integration, rules]) => {
    const names = namesOf(integration)
    const unknown = Object.keys(rules).filter((tool) => !names.includes(tool))
    if (unknown.length > 0 && names.length > 0) {
      const message = `${integration} has no tool named ${unknown.join(' or ')}. It has ${names.join(', ')}.`
      throw new CodedError('INVALID_POLICY', message)
    }
    return unknown.map((tool) => ({ integration, tool }))
  })
}

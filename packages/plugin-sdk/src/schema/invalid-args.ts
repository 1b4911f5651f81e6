import { CodedError, isRecord, messageOf } from '@workbench/common'
import { listOf } from './json-schema.ts'

export interface ArgsIssue {
  /** Dotted, such as `filters.0.name`. Empty for the arguments as a whole. */
  path: string
  message: string
}

export const MAX_ISSUES = 20

export function invalidArgs(all: ArgsIssue[], cause?: unknown): CodedError<'INVALID_ARGS'> {
  const issues = all.slice(0, MAX_ISSUES)
  const lines = issues.map(describe)
  if (all.length > issues.length) lines.push('and more')
  const message = `Invalid arguments. ${lines.join('; ')}`
  return new CodedError('INVALID_ARGS', message, { details: { issues }, cause })
}

/** The issues of a zod 3 or zod 4 error, or of whatever a schema's own transform threw. */
export function issuesOf(error: unknown): ArgsIssue[] {
  if (isRecord(error) && Array.isArray(error.issues)) return error.issues.map(toIssue)
  return [{ path: '', message: messageOf(error) }]
}

function toIssue(issue: Record<string, unknown>): ArgsIssue {
  const path = listOf(issue.path).map(String).join('.')
  // A union says only "Invalid input"; the reasons are with its branches.
  const branches = listOf(issue.errors ?? issue.unionErrors)
  const reasons = branches.flatMap((branch) => {
    const [first] = listOf(isRecord(branch) ? branch.issues : branch).filter(isRecord)
    return first
      ? [describe({ path: listOf(first.path).join('.'), message: messageOf(first) })]
      : []
  })
  const suffix = reasons.length > 0 ? ` (${[...new Set(reasons)].join(', or ')})` : ''
  return { path, message: messageOf(issue) + suffix }
}

function describe({ path, message }: ArgsIssue): string {
  return path ? `${path}: ${message}` : message
}

import { CodedError, isRecord, messageOf } from '@workbench/common'
import { listOf } from './json-schema.ts'

export interface ArgsIssue {
  /** Dotted, such as `filters.0.name`. Empty for the arguments as a whole. */
  path: string
  message: string
}

export const MAX_ISSUES = 20

/** The error that reports the first 20 of these issues. */
export function invalidArgs(all: ArgsIssue[]): CodedError<'INVALID_ARGS'> {
  const issues = all.slice(0, MAX_ISSUES)
  const lines = issues.map(describe)
  if (all.length > issues.length) lines.push('and more')
  const message = `Invalid arguments. ${lines.join('; ')}`
  return new CodedError('INVALID_ARGS', message, { details: { issues } })
}

/** Converts the issues of a Standard Schema, or of a zod error. */
export function issuesOf(issues: readonly unknown[]): ArgsIssue[] {
  return Array.from(issues)
    .slice(0, MAX_ISSUES + 1)
    .filter(isRecord)
    .map((issue) => ({ path: pathOf(issue), message: messageOf(issue) + unionReasons(issue) }))
}

/** Standard Schema lets each step of a path be a key, or an object that holds the key. */
function pathOf({ path }: Record<string, unknown>): string {
  return Array.from(listOf(path), (step) => String(isRecord(step) ? step.key : step)).join('.')
}

/** For a union, zod says only "Invalid input", and lists each branch's issues apart. */
function unionReasons(issue: Record<string, unknown>): string {
  if (issue.code !== 'invalid_union') return ''
  const reasons = listOf(issue.errors ?? issue.unionErrors).flatMap((branch) => {
    const [first] = listOf(isRecord(branch) ? branch.issues : branch).filter(isRecord)
    return first ? [describe({ path: pathOf(first), message: messageOf(first) })] : []
  })
  return reasons.length > 0 ? ` (${[...new Set(reasons)].join(', or ')})` : ''
}

function describe({ path, message }: ArgsIssue): string {
  return path ? `${path}: ${message}` : message
}

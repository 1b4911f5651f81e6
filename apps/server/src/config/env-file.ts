import { readFileSync } from 'node:fs'
import { codeOf, messageOf } from '@workbench/common'
import { parse } from 'dotenv'
import { invalidSettings } from './fields.ts'

export type Env = Record<string, string | undefined>

const ASSIGNMENT = /^(?:export\s+)?([A-Za-z_][\w.-]*)\s*(?:=|:\s)\s*(.*)$/

/** The variables in a `.env` file, or none when there is no such file. */
export function readEnvFile(path: string): Env {
  let text: string
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path))
  } catch (cause) {
    // A directory of that name is usually a Python environment.
    if (codeOf(cause) === 'ENOENT' || codeOf(cause) === 'EISDIR') return {}
    throw invalidSettings(`${path} cannot be read as UTF-8 text: ${messageOf(cause)}`)
  }
  const values = parse(text)
  const insideValues = new Set(Object.values(values).flatMap((value) => value.split('\n').slice(1)))

  // dotenv passes over what it cannot read, which would leave a setting silently at its default.
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (insideValues.has(line.replace(/["'`]\s*$/, ''))) continue
    const problem = lineProblem(line.trim(), values)
    if (problem) throw invalidSettings(`${path}, line ${index + 1}: ${problem}`)
  }
  return values
}

function lineProblem(line: string, values: Env): string | undefined {
  if (!line || line.startsWith('#')) return undefined
  const [, name, written = ''] = ASSIGNMENT.exec(line) ?? []
  if (!name) return 'expected NAME=value.'
  if (/^[“”‘’]/.test(written)) return `${name} is in curly quotes. Use straight ones, or none.`
  if (/^["']/.test(written) && values[name]?.startsWith(written.slice(0, 2))) {
    return `the quote around ${name} is not closed.`
  }
  if (/^[^"'`#]*[^\s"'`#]#/.test(written)) {
    return `the # in ${name} would start a comment. Put the value in quotes, or a space before the #.`
  }
  return undefined
}

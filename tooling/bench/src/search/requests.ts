import { readFileSync } from 'node:fs'
import type { Registry } from '@workbench/registry'
import type { LabelledQuery } from './data.ts'

export const REQUEST_SETS = ['tuning', 'held-out']

/** A line holds the right tools, separated by commas, then a tab and the request. */
export function readRequests(set: string, registry: Registry): LabelledQuery[] {
  const file = `requests/${set}.tsv`
  const lines = readFileSync(new URL(file, import.meta.url), 'utf8')
    .trimEnd()
    .split('\n')
  return lines.map((line, position) => {
    const place = `${file}, line ${position + 1}`
    const [names = '', query] = line.split('\t')
    if (!query) throw new Error(`${place}: put a tab between the tool and the request.`)
    const tools = names.split(',')
    const unknown = tools.find((name) => !registry.tool(name))
    if (unknown !== undefined) throw new Error(`${place}: no shipped tool is named "${unknown}".`)
    return { query, tools }
  })
}

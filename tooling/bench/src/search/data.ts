import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf } from '@workbench/common'
import type { SearchDoc } from '@workbench/registry'
import { z } from 'zod'

const tool = z.object({ name: z.string(), description: z.string() })
const serverTool = z.object({
  server: z.string(),
  name: z.string(),
  description: z.string().nullish(),
})
const request = z
  .object({ query: z.string(), tool: z.string() })
  .transform(({ query, tool }) => ({ query, tools: [tool] }))

export interface LabelledQuery {
  query: string
  /** The tool that answers it; several where it does not say which service. */
  tools: string[]
}

export interface SearchData {
  tooleTools: SearchDoc[]
  tooleQueries: LabelledQuery[]
  mcpTools: SearchDoc[]
}

export function readSearchData(directory: string): SearchData {
  function read<T>(file: string, schema: z.ZodType<T>, parse: (text: string) => unknown): T[] {
    const path = join(directory, file)
    try {
      return z
        .array(schema)
        .min(1)
        .parse(parse(readFileSync(path, 'utf8')))
    } catch (error) {
      const reason = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)
      throw new Error(`Cannot read ${path}: ${reason}`, { cause: error })
    }
  }

  return {
    tooleTools: read('toole-tools.json', tool, JSON.parse),
    tooleQueries: read('toole-queries.jsonl', request, parseLines),
    mcpTools: read('real-mcp-tools.json', serverTool, JSON.parse).map((row) => ({
      name: row.name,
      description: row.description ?? '',
      group: row.server,
    })),
  }
}

function parseLines(text: string): unknown[] {
  return text
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => JSON.parse(line))
}

import { CodedError, isRecord } from '@workbench/common'
import type { CatalogTool } from '@workbench/core'
import {
  type JsonSchema,
  listedName,
  parseJsonStrings,
  portableSchema,
} from '@workbench/plugin-sdk'
import type { Effects } from '../upstream.ts'
import type { ListedTool } from './list.ts'

export const SEPARATOR = '__'

export interface RemoteTool extends CatalogTool {
  /** The server's own name for it. */
  remoteName: string
}

export const catalogName = (server: string, tool: string) => listedName(server + SEPARATOR + tool)

/** `corrections` is asked at each use, so a change to them needs no new listing. */
export function remoteTool(
  server: string,
  listed: ListedTool,
  corrections: () => Effects,
): RemoteTool {
  const { name, title, description } = listed
  const shownName = catalogName(server, name)
  const effectOf = () => corrections().get(shownName) ?? listed.effect
  let portable: JsonSchema | undefined
  let check: ((args: unknown) => void) | undefined
  function schema() {
    portable ??= portableSchema(listed.inputSchema)
    return portable
  }

  return {
    name: shownName,
    remoteName: name,
    description: description || title || name,
    // A name that was cut or respelt must still be found by its own words.
    keywords: [title ?? '', shownName.endsWith(name) ? '' : name].filter(Boolean),
    group: server,
    integration: { name: server },
    get effect() {
      return effectOf()
    },
    effectOf,
    schema,

    async parse(given) {
      const args = parseJsonStrings(schema(), given ?? {})
      if (!isRecord(args)) {
        const issues = [{ path: '', message: 'must be an object' }]
        throw new CodedError('INVALID_ARGS', 'The arguments must be an object.', {
          details: { issues },
        })
      }
      check ??= (await import('./validate.ts')).argumentCheck(schema())
      check(args)
      return args
    },
  }
}

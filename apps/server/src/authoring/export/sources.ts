import type { ExportedApi } from '@workbench/apis'
import { parseJson, stringifyJson } from '@workbench/common'
import type { StoredDefinition } from '@workbench/core'
import { type SiteSpec, toolOptionsOf } from '@workbench/sites'
import { Code, literal } from './literal.ts'

type Sources = Record<string, string | Uint8Array>

const manifest = (fields: object, imports = '', constants = '') =>
  `${imports}import { defineIntegration } from '@workbench/plugin-sdk'
${constants}
export default defineIntegration(${literal(fields)})
`

function fileNameOf({ description }: ExportedApi, format: string): string {
  if (/^\W*[{]/.test(description.toString('latin1', 0, 100))) return 'description.json'
  return format === 'graphql' ? 'description.graphql' : 'description.yaml'
}

/** The statements that give a description's tools, as the export `exported`. */
const toolsFrom = (
  api: ExportedApi,
  file: string,
  exported: string,
  title: string,
  origins?: string[],
) => `
/** These operations get no tool. */
const switchedOff = new Set<string>(${literal(api.switchedOff)})

/** These effects replace the description's. Agents' policies go by them. */
const effects = new Map<string, Effect>(${literal(api.effects)})

const api = await readApi({ content: readFileSync(new URL('../${file}', import.meta.url)) })
api.title = ${literal(title)}
for (const operation of api.operations) {
  operation.effect = effects.get(operation.name) ?? operation.effect
}

export const ${exported} = toolsOf(api, {
  name: manifest.name,
  baseUrl,${origins ? `\n  origins: ${literal(origins, '  ')},` : ''}
  leaveOut: (operation) => switchedOff.has(operation.name),
})
`

const API_IMPORTS = `import { readFileSync } from 'node:fs'
import { readApi, toolsOf } from '@workbench/api-tools'
import type { Effect } from '@workbench/plugin-sdk'
`

export function apiSources(name: string, api: ExportedApi, format: string): Sources {
  const { about, auth, checks, pinnedOrigins } = api
  const [start = '', end] = api.baseUrl
  const file = fileNameOf(api, format)
  const checked = checks && literal({ ...checks, baseUrl: new Code('baseUrl') }, '    ')
  const signIn = {
    ...auth,
    '...': checked && new Code(`credentialChecksOf(${checked})`),
  }
  const baseUrl =
    end === undefined
      ? `export const baseUrl = ${literal(start)}`
      : `/** The address holds the key, which each person enters when they connect. */
export const baseUrl = async (ctx: { getToken(): Promise<string> }) =>
  ${literal(start)} + (await ctx.getToken())${end && ` + ${literal(end)}`}`
  const imports = checks && "import { credentialChecksOf } from '@workbench/api-tools'\n"
  return {
    'manifest.ts': manifest(
      { name, ...about, pinnedOrigins, auth: signIn },
      imports,
      `\n${baseUrl}\n`,
    ),
    'tools/index.ts': `${API_IMPORTS}import manifest, { baseUrl } from '../manifest.ts'
${toolsFrom(api, file, 'tools', about.displayName ?? name)}`,
    [file]: api.description,
  }
}

export function siteSources(
  name: string,
  site: StoredDefinition<SiteSpec>,
  learned?: ExportedApi,
): Sources {
  const { displayName, description, auth, origins: pinnedOrigins } = site.spec
  const options = { ...toolOptionsOf(site), name: new Code('manifest.name') }
  const file = 'learned-tools.json'
  const pages = `import { siteTools } from '@workbench/site-tools'
import manifest from '../manifest.ts'

/** The tools that read any page and submit any form. */
export const pages = siteTools(${literal(options)})
`
  const files = {
    'manifest.ts': manifest({ name, version: '1', displayName, description, pinnedOrigins, auth }),
  }
  if (!learned) return { ...files, 'tools/index.ts': pages }
  const readable = stringifyJson(parseJson(learned.description.toString()), undefined, 2)
  return {
    ...files,
    'tools/index.ts': `${API_IMPORTS}${pages}
const baseUrl = ${literal(options.origins[0])}
${toolsFrom(learned, file, 'learned', options.title, options.origins)}`,
    [file]: `${readable}\n`,
  }
}

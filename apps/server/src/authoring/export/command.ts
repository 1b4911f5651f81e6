import { basename, dirname } from 'node:path'
import { isApi } from '@workbench/apis'
import { CodedError, isPlainText, secretsIn } from '@workbench/common'
import type { StoredDefinition } from '@workbench/core'
import { isSite } from '@workbench/sites'
import { type ApiCommand, actorFor, withApis } from '../../apis/with-apis.ts'
import { requireUsableDirectory, writePlugin } from '../new.ts'
import { apiSources, siteSources } from './sources.ts'

/** The keys and tokens of everyone's connections. A service may have written one into its description. */
async function credentialsOf({ connectionStore }: ApiCommand, { id }: StoredDefinition) {
  const named: [string, string][] = []
  for (const { ownerId, account } of await connectionStore.listEveryones(id)) {
    const connection = await connectionStore.get(ownerId, id, account)
    JSON.stringify({ key: connection?.secret }, (name, value) => {
      if (typeof value === 'string') named.push([name, value])
      return value
    })
  }
  // A password such as "admin" is also a word of the description, which must stay.
  return secretsIn(named).filter((it) => !isPlainText(it))
}

async function sourcesOf(services: ApiCommand, found: StoredDefinition, name: string) {
  const { apis } = services
  if (isApi(found)) {
    const api = await apis.export(found, await credentialsOf(services, found))
    return { files: apiSources(name, api, found.spec.document.format), todo: api.todo }
  }
  if (isSite(found)) {
    const { learned, origins } = found.spec
    const spec = learned && { ...learned, baseUrl: origins[0] ?? '' }
    return { files: siteSources(name, found, spec && (await apis.export({ ...found, spec }))) }
  }
  const message = `${found.name} is an MCP server, and only a website or an API can be exported.`
  throw new CodedError('NOT_EXPORTABLE', message)
}

async function find(services: ApiCommand, name: string, email?: string) {
  const actor = await actorFor(services, name, email)
  const found = (await services.editor.list(actor.id)).find((it) => it.name === name.toLowerCase())
  if (found) return found
  const message = `No website or API was added as "${name}". A plugin needs no export. For a person's own integration, add --user <email>.`
  throw new CodedError('INTEGRATION_NOT_FOUND', message)
}

function advice({ name: added, owner }: StoredDefinition, dir: string, pluginsDir: string) {
  const name = basename(dir)
  return [
    owner !== 'everyone' &&
      'Read its addresses first. One person chose them, and a plugin is for everyone and may reach private hosts.',
    dirname(dir) !== pluginsDir && `Move or link the directory into ${pluginsDir}`,
    "Restart the server, or press Reload on the portal's Admin page.",
    'Connect it in the portal. No connection, OAuth app or vault binding was copied.',
    name === added
      ? `Once it is loaded, the plugin hides the added ${added}, since they share a name. Remove the added one first if you are done with it. To use both, export to a directory with another name.`
      : `Its tools start with ${name}__, so update any policy or script that names ${added}__. The added ${added} stays until you remove it.`,
  ]
}

/** Writes an added website or API into `dir`, which gives the plugin its name. A refusal writes nothing. */
export async function exportPlugin(name: string, dir: string, email?: string) {
  await requireUsableDirectory(dir)
  await withApis(async (services) => {
    const { DATA_DIR, PLUGINS_DIR } = services.settings
    const found = await find(services, name, email)
    const { files, todo } = await sourcesOf(services, found, basename(dir))
    writePlugin(dir, DATA_DIR, [], files)
    console.log(`Wrote ${found.name} as the plugin ${basename(dir)} in ${dir}\n\nNext:`)
    const steps = [todo, ...advice(found, dir, PLUGINS_DIR)].filter(Boolean)
    for (const [index, step] of steps.entries()) console.log(`  ${index + 1}. ${step}`)
  })
}

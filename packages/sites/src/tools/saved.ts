import type { Apis } from '@workbench/apis'
import { type Actor, CodedError, parseJson, stringifyJson } from '@workbench/common'
import { type DefinitionEditor, SEPARATOR } from '@workbench/core'
import { listedName } from '@workbench/plugin-sdk'
import { documentOf, type LearnedTool, toolsIn } from '@workbench/site-tools'
import { type Site, titleOf } from '../spec.ts'
import type { ToolView } from '../views.ts'

const MAX_TOOLS = 100
const MAX_MIB = 2
const BUILT_IN = ['get', 'send']

export interface SavedDeps {
  apis: Pick<Apis, 'embed' | 'sourceOf'>
  editor: Pick<DefinitionEditor, 'replace'>
}

export const showTool = (
  site: Site,
  { operation: _operation, ...tool }: LearnedTool,
): ToolView => ({
  ...tool,
  tool: listedName(site.name + SEPARATOR + tool.name),
})

/** The OpenAPI document that holds these tools, within the limits of one site. */
export function describeTools(site: Site, tools: LearnedTool[]): Buffer {
  const names = [...BUILT_IN, ...tools.map(({ name }) => name.toLowerCase())]
  const taken = names.find((name, at) => names.indexOf(name) !== at)
  if (taken) {
    const message = `${site.name} already has a tool named "${taken}". Choose another name.`
    throw new CodedError('NAME_TAKEN', message)
  }
  const document = documentOf({ title: titleOf(site), origin: site.spec.origins[0] ?? '' }, tools)
  const content = Buffer.from(stringifyJson(document))
  if (tools.length <= MAX_TOOLS && content.length <= MAX_MIB * 2 ** 20) return content
  const message = `A website may have ${MAX_TOOLS} learned tools, of ${MAX_MIB} MiB in all. Remove one first, or record a job that sends less.`
  throw new CodedError('INVALID_REQUEST', message)
}

export async function savedTools({ apis }: SavedDeps, site: Site): Promise<LearnedTool[]> {
  const { learned } = site.spec
  if (!learned) return []
  const source = await apis.sourceOf(learned)
  if (!source) {
    throw new CodedError('INTEGRATION_CHANGED', `${site.name} was changed a moment ago. Try again.`)
  }
  return toolsIn(parseJson(source.toString()))
}

/** Replaces all of a site's learned tools. `what` names the change on the record. */
export async function saveTools(
  { apis, editor }: SavedDeps,
  { site, actor, what }: { site: Site; actor: Actor; what: string },
  tools: LearnedTool[],
): Promise<void> {
  const baseUrl = site.spec.origins[0] ?? ''
  const content = tools.length > 0 ? describeTools(site, tools) : undefined
  const learned = content && (await apis.embed(actor, site, { content, baseUrl }))
  await editor.replace(site, { ...site.spec, learned }, actor, what)
}

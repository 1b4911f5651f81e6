import { CodedError, isCodedError, randomId, within } from '@workbench/common'
import {
  contextOf,
  type Definition,
  type DefinitionStore,
  type Definitions,
  type Provider,
  SEPARATOR,
  type StoredDefinition,
  type ToolList,
} from '@workbench/core'
import { closedRequest } from '@workbench/proxy'
import { restoreSearchIndex } from '@workbench/registry'
import type { Description } from '../description.ts'
import type { Descriptions } from '../descriptions.ts'
import { asLent, refuseIfSwitched, refuseSecondName, useLoan } from '../lending.ts'
import { keysInBaseUrl } from '../shown-url.ts'
import { type ApiSpec, isApi } from '../spec.ts'
import { stateOf } from '../switches.ts'
import { ApiTool } from './api-tool.ts'
import { operationOpener } from './opened.ts'

export interface ProviderDeps {
  descriptions: Descriptions
  store: Pick<DefinitionStore, 'list'>
  definitions: Pick<Definitions, 'byId' | 'accountHolder' | 'borrowersOf'>
}

/** Finds the API in a stored definition. */
export type SpecOf = (row: StoredDefinition) => ApiSpec | undefined

interface Loaded {
  list: ToolList<ApiTool>
  /** It finds those that are switched off too. */
  find(name: string): ApiTool | undefined
}

/** After an upgrade each description is converted again, and a search waits only this long for that. */
const LIST_WAIT_MS = 5000

const withoutTools = (incomplete?: ToolList['incomplete']): Loaded => ({
  list: { tools: [], incomplete },
  find: () => undefined,
})

function toolsOf({ name, spec }: StoredDefinition<ApiSpec>, description: Description): Loaded {
  const isOff = (at: number): boolean => all[at]?.isOff ?? true
  const title = spec.given.displayName ?? name
  const open = operationOpener(randomId('api'), title, description, isOff, spec.origins)
  const source = { integration: { name }, spec, description, open }
  const switches = new Map(spec.switches)
  const all = description.names.map(
    (operation, at) => new ApiTool(source, at, stateOf(description, at, switches.get(operation))),
  )
  const { corpus } = description.prepared
  const index = corpus && restoreSearchIndex(all, corpus)
  return {
    list: { tools: all.filter((tool) => !tool.isOff), index: index && (() => index) },
    find(toolName) {
      const position = description.positionOf(toolName.slice(name.length + SEPARATOR.length))
      const tool = position === undefined ? undefined : all[position]
      if (tool?.name === toolName) return tool
      // A name that was too long for MCP clients is listed cut short, and ends in a digest.
      const stem = toolName.slice(name.length + SEPARATOR.length, toolName.lastIndexOf('_'))
      return all.find((it, at) => description.names[at]?.startsWith(stem) && it.name === toolName)
    },
  }
}

function switchedOff({ name, owner }: Definition, tool: ApiTool) {
  const { description, spec } = tool.source
  if (spec.loan && description.isClosed(tool.position)) return closedRequest(spec.loan.name)
  const who = owner === 'everyone' ? 'An admin' : 'Your user'
  const isCredential = description.startsOff(tool.position)
  const why = isCredential ? ', because it may give out a credential or lasting access' : ''
  const message = `${tool.name} is switched off${why}. ${who} can switch it on, on the page of ${name} in the portal.`
  return new CodedError('NOT_ALLOWED', message)
}

export function createProvider(
  definition: Definition<ApiSpec>,
  { descriptions, store, definitions }: ProviderDeps,
  specOf: SpecOf = (row) => (isApi(row) ? row.spec : undefined),
): Provider<ApiTool> {
  const { name, owner } = definition
  const secrets = keysInBaseUrl(definition.spec)
  let loading: Promise<Loaded> | undefined
  let loaded: Loaded | undefined

  async function load(from: StoredDefinition<ApiSpec>): Promise<Loaded> {
    const description = await descriptions.open(from)
    const stored = { ...definition, spec: from.spec }
    if (description) return toolsOf(from, await asLent(description, stored, definitions))
    // Another replica has updated or removed the API, and this one will hear of that in half a second.
    const current = (await store.list(owner)).find((it) => it.id === definition.id)
    const spec = current && specOf(current)
    if (!current || !spec) return withoutTools()
    if (current.documentId !== from.documentId) return load({ ...current, spec })
    throw new CodedError('INVALID_DESCRIPTION', 'It is missing from the database.')
  }

  function failed(error: unknown): Loaded {
    if (isCodedError(error) && /DESCRIPTION|STORE_DAMAGED/.test(error.code)) {
      const message = `The stored description of ${name} cannot be read, so it has no tools until it is updated. ${error.message}`
      return withoutTools({ code: 'INVALID_DESCRIPTION', message })
    }
    // The database may answer the next time.
    loading = undefined
    throw error
  }

  function ready(): Promise<Loaded> {
    loading ??= load(definition)
      .catch(failed)
      .then((result) => (loaded = result))
    return loading
  }

  async function listSoon(): Promise<ToolList<ApiTool>> {
    try {
      return (await within(LIST_WAIT_MS, ready())).list
    } catch (error) {
      if (!(error instanceof DOMException)) throw error
      const message = `The tools of ${name} are being prepared. Try again in a moment.`
      return withoutTools({ code: 'TOOLS_LOADING', message }).list
    }
  }

  function toolIn({ find }: Loaded, toolName: string) {
    const tool = find(toolName)
    if (tool?.isOff) throw switchedOff(definition, tool)
    return tool
  }

  return {
    tools: () => loaded?.list ?? listSoon(),
    tool: (toolName) =>
      loaded ? toolIn(loaded, toolName) : ready().then((it) => toolIn(it, toolName)),
    async call(tool, args, call) {
      if (secrets.length > 0) call.conceal(() => secrets)
      const { spec, description } = tool.source
      const { loan, baseUrl } = spec
      const ctx = await contextOf(call)
      if (!loan) return tool.opened.call(ctx, args, baseUrl)
      const lender = await definitions.accountHolder(call.caller.userId, definition)
      await refuseSecondName(call.caller, definition, lender, definitions)
      refuseIfSwitched(lender, description.routeAt(tool.position), tool.effect)
      const lentBaseUrl = await useLoan(ctx, {
        lender,
        borrower: definition,
        loan,
        baseUrl,
        operation: description.operationAt(tool.position),
        mayWrite: tool.effect !== 'read' || description.effectAt(tool.position) !== 'read',
      })
      return tool.opened.call(ctx, args, lentBaseUrl)
    },
  }
}

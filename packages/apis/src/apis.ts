import { type Actor, CodedError, createKeyedQueue, type Fetch } from '@workbench/common'
import {
  type Definition,
  type DefinitionEditor,
  type DefinitionStore,
  type Definitions,
  type Driver,
  integrationNotFound,
  mayManage,
  type Provider,
  type StoredDefinition,
  type Target,
} from '@workbench/core'
import type { DocumentStore } from '@workbench/store'
import { createDescriptions } from './descriptions.ts'
import { type ExportedApi, exportApi } from './export.ts'
import { asLent } from './lending.ts'
import { findOAuth } from './locate/index.ts'
import { manifestOf } from './manifest.ts'
import { serversOf } from './settings/base-url.ts'
import { requireQuota, requireSeen, specOf } from './settings/checks.ts'
import type { FetchDeps } from './settings/fetch-description.ts'
import { readInput } from './settings/input.ts'
import { changedMeanwhile, type Draft, resolve } from './settings/resolve.ts'
import { type OperationPage, type OperationQuery, showApi, showOperations } from './show.ts'
import { shownUrl } from './shown-url.ts'
import { type ApiSpec, isApi, KIND, originsOf } from './spec.ts'
import { applyChanges } from './switches.ts'
import { createProvider, type SpecOf } from './tools/provider.ts'
import type { ApiView, OperationChanges } from './views.ts'

/** APIs that are added from their description. The editor adds, updates and removes them. */
export interface Apis {
  driver: Driver<ApiSpec>
  /** What saving these settings would give. It stores nothing. `name` is that of an API to change. */
  preview(
    actor: Actor,
    settings: unknown,
    options?: { name?: string; signal?: AbortSignal },
  ): Promise<ApiView>
  /** Rejects unless it is an API that the actor may change. */
  manageable(actor: Actor, name: string): Promise<StoredDefinition<ApiSpec>>
  view(actor: Actor, name: string): Promise<ApiView>
  operations(actor: Actor, name: string, query: OperationQuery): Promise<OperationPage>
  /** Switches operations on or off, and corrects their effects. */
  changeOperations(actor: Actor, name: string, changes: OperationChanges): Promise<void>
  /**
   * Stores a description that another kind of integration has written, with every operation on. That
   * kind keeps the spec in its own, and names its document.
   */
  embed(
    actor: Actor,
    target: Target,
    given: { content: Uint8Array; baseUrl: string },
  ): Promise<ApiSpec>
  /** The tools of an embedded description. `specOf` finds it in a later revision of its definition. */
  openEmbedded(definition: Definition<ApiSpec>, specOf: SpecOf): Provider
  /** The description as it came. Nothing if it has just been replaced. */
  sourceOf(spec: ApiSpec): Promise<Buffer | undefined>
  /** What a plugin needs to give the same tools. `secrets` are taken out of it, as are its addresses' keys. */
  export(api: StoredDefinition<ApiSpec>, secrets?: string[]): Promise<ExportedApi>
}

export interface ApisOptions extends FetchDeps {
  definitions: Pick<
    Definitions,
    'complete' | 'require' | 'byId' | 'accountHolder' | 'borrowersOf' | 'changingToolsOf'
  >
  editor: Pick<DefinitionEditor, 'list' | 'manageable' | 'replace'>
  store: Pick<DefinitionStore, 'list'>
  documents: DocumentStore
}

function requireApi(name: string, found: StoredDefinition | undefined) {
  if (found && isApi(found)) return found
  if (!found) throw integrationNotFound(name)
  throw new CodedError('INTEGRATION_NOT_FOUND', `${found.name} was not added from a description.`)
}

/** A preview that nobody waits for would otherwise hold its person's turn for as long as a host is slow. */
function until(signal: AbortSignal | undefined, egress: FetchDeps['egress']): FetchDeps['egress'] {
  const bound =
    (fetch: Fetch): Fetch =>
    (url, init) =>
      fetch(url, {
        ...init,
        signal: AbortSignal.any([signal, init?.signal].flatMap((it) => it ?? [])),
      })
  return { ...egress, trusted: bound(egress.trusted), publicOnly: bound(egress.publicOnly) }
}

export function createApis(options: ApisOptions): Apis {
  const { definitions, editor, store, egress } = options
  const descriptions = createDescriptions(options.documents)
  const deps = { ...options, descriptions }
  // A person's descriptions are fetched one at a time, which bounds their memory and keeps the quota true.
  const turns = createKeyedQueue()
  const inTurn = <T>(actor: Actor, work: () => Promise<T>) => turns.run(actor.id ?? '', work)
  const switching = createKeyedQueue()

  const visible = async (actor: Actor, name: string) =>
    requireApi(
      name,
      (await editor.list(actor.id)).find((it) => it.name === name.toLowerCase()),
    )
  const manageable = async (actor: Actor, name: string) =>
    requireApi(name, await editor.manageable(actor, name))

  async function descriptionOf(api: StoredDefinition<ApiSpec>) {
    const description = await descriptions.open(api)
    const definition = await completed(api)
    if (description && definition) return asLent(description, definition, definitions)
    throw changedMeanwhile(api.name)
  }

  async function completed(api: StoredDefinition<ApiSpec>) {
    const definition = await definitions.complete(api)
    return definition && { ...definition, spec: api.spec }
  }

  async function requireRoom(actor: Actor, { id, owner }: Target, spec: ApiSpec) {
    if (actor.admin) return
    requireQuota(
      (await store.list(owner)).filter((it) => it.id !== id),
      spec,
    )
  }

  /** A member's calls would be refused there, so they hear of it now. */
  async function requireReach(actor: Actor, draft: Draft) {
    if (actor.admin || draft.loan) return
    for (const origin of originsOf(draft)) await egress.checkPublic(new URL(origin))
  }

  async function parse(settings: unknown, asker: Actor, old: ApiSpec | undefined, target: Target) {
    const input = readInput(settings)
    const row = { id: '', revision: '', ...target, kind: KIND }
    const before = old && (await completed({ ...row, spec: old }))
    // A command may update a member's API, but its addresses are still the member's choice.
    const actor = before?.trust === 'member' ? { ...asker, admin: false } : asker
    const draft = await resolve(deps, {
      actor,
      input,
      name: target.name,
      owner: target.owner,
      before,
    })
    const spec = specOf(draft)
    await requireReach(actor, draft)
    requireSeen(draft, old, input.origins)
    await requireRoom(actor, target, spec)
    if (draft.converted) await descriptions.save(spec.document.id, draft.converted, draft.report)
    return spec
  }

  return {
    driver: {
      kind: KIND,
      parse(settings, actor, old, target) {
        if (!target)
          throw new Error("An API's tools are indexed under its name, so it needs a target.")
        return inTurn(actor, () => parse(settings, actor, old, target))
      },
      describe: (spec) => manifestOf(spec, definitions.changingToolsOf),
      addressOf: (spec) => JSON.stringify([originsOf(spec), spec.signIn.kind, spec.loan?.id]),
      documentOf: (spec) => spec.document.id,
      open: (definition) => createProvider(definition, deps),
    },

    manageable,
    sourceOf: descriptions.sourceOf,
    openEmbedded: (definition, specOf) => createProvider(definition, deps, specOf),

    async export(api, secrets = []) {
      const [description, source] = [
        await descriptions.open(api),
        await descriptions.sourceOf(api.spec),
      ]
      if (!description || !source) throw changedMeanwhile(api.name)
      return exportApi(api, description, source, secrets)
    },

    embed: (actor, target, { content, baseUrl }) =>
      inTurn(actor, async () => {
        const input = { content, baseUrl, auth: 'none' }
        const draft = await resolve(deps, { actor, input, name: target.name, owner: target.owner })
        const { description, converted } = draft
        const on = Object.fromEntries(description.names.map((name) => [name, { enabled: true }]))
        const spec = { ...specOf(draft), switches: await applyChanges(description, [], on) }
        if (converted) await descriptions.save(spec.document.id, converted)
        return spec
      }),

    preview: (actor, settings, { name, signal } = {}) =>
      inTurn(actor, async () => {
        signal?.throwIfAborted()
        const input = readInput(settings)
        const before =
          name === undefined ? undefined : await completed(await manageable(actor, name))
        const draft = await resolve(
          { ...deps, egress: until(signal, egress) },
          { actor, input, before },
        )
        await requireReach(actor, draft)
        const view = showApi(draft)
        const isOffered = [view.auth, ...view.otherAuths].includes('oauth2')
        // Only a host that has already answered is asked, so that a preview of a file calls nobody.
        const isFetched = URL.parse(draft.document.url ?? '')?.origin === view.origins[0]
        if (
          !isOffered &&
          isFetched &&
          draft.baseUrl &&
          (await findOAuth(draft.baseUrl, draft.fetch))
        ) {
          view.otherAuths.push('oauth2')
        }
        return view
      }),

    async view(actor, name) {
      const api = await visible(actor, name)
      const { spec } = api
      const description = await descriptionOf(api)
      const servers = serversOf(description.prepared.info)
      const view = showApi({ ...spec, form: spec.signIn, description, servers })
      // A description's address may open it to whoever knows it, even with no key to be seen in it.
      if (!mayManage(actor, api)) {
        return { ...view, url: undefined, baseUrl: shownUrl(spec.baseUrl, spec.baseUrl) }
      }
      return { ...view, update: await descriptions.reportOf(spec) }
    },

    async operations(actor, name, query) {
      const api = await visible(actor, name)
      return showOperations(api.name, await descriptionOf(api), api.spec.switches, query)
    },

    // One at a time, or the second of two quick clicks would lose the race and be refused.
    changeOperations: (actor, name, changes) =>
      switching.run(actor.id ?? '', async () => {
        const api = await manageable(actor, name)
        const switches = await applyChanges(await descriptionOf(api), api.spec.switches, changes)
        const spec = { ...api.spec, switches }
        await requireRoom(actor, api, spec)
        await editor.replace(api, spec, actor, describeChanges(changes))
      }),
  }
}

/** For the activity record. */
function describeChanges(changes: OperationChanges): string {
  const all = Object.entries(changes).map(([name, { enabled, effect }]) => {
    const state = enabled === undefined ? [] : [enabled ? 'on' : 'off']
    return [name, ...state, ...(effect === undefined ? [] : [effect ?? 'uncorrected'])].join(' ')
  })
  return all.length > 5
    ? `${all.slice(0, 5).join(', ')} and ${all.length - 5} more`
    : all.join(', ')
}

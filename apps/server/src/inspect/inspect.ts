import type { ApiSettings, ApiView } from '@workbench/apis'
import {
  type Actor,
  CodedError,
  type Fetch,
  isCodedError,
  limitedTo,
  within,
} from '@workbench/common'
import { type DefinitionEditor, type Definitions, freeName } from '@workbench/core'
import type { Egress } from '@workbench/egress'
import { parseUrl, type RecognisedServer, recogniseServer } from '@workbench/remote-mcp'
import type { Site } from '../http/site.ts'
import { VERSION } from '../product.ts'
import { lendersOf } from './lenders.ts'
import { labelOfApi, labelOfHost, labelOfSite, labelOfTitle } from './suggest.ts'
import { findWebsite } from './website.ts'

/** Once an address is known to be one thing, this is how long the search for another may go on. */
const GRACE_MS = 2500
const PROBE_MS = 5000
const API_FAULTS = ['INVALID_DESCRIPTION', 'DESCRIPTION_TOO_LARGE']

/** One thing that an address is. `name` is free or empty, and `lenders` are the plugins that sign in there. */
export type Finding =
  | ({ kind: 'mcp'; name: string } & RecognisedServer)
  | { kind: 'api'; name: string; url?: string; api: ApiView; lenders: string[] }
  /** It shows its description, if it has one, only to someone with a key. */
  | { kind: 'locked'; url: string; message: string }
  /** `apiProblem` is why an API that seems to be there too cannot be added. */
  | { kind: 'website'; name: string; url: string; apiProblem?: string }

export interface InspectDeps {
  apis: {
    preview(actor: Actor, settings: ApiSettings, options: { signal: AbortSignal }): Promise<ApiView>
  }
  definitions: Pick<Definitions, 'plugins'>
  editor: Pick<DefinitionEditor, 'list' | 'isReserved'>
  egress: Pick<Egress, 'trusted' | 'publicOnly'>
  site: Site
}

interface Subject {
  address?: string
  /** For a description that is shown only after a sign-in. */
  key?: string
  /** In place of `address`: the id of one of the person's files. */
  file?: string
}

/** What an address or a file is, likeliest first. Rejects with the cause if it is nothing to add. */
export async function inspect(
  deps: InspectDeps,
  actor: Actor,
  { address = '', key, file }: Subject,
  signal: AbortSignal,
): Promise<Finding[]> {
  const { apis, definitions, editor, egress, site } = deps
  const taken = new Set((await editor.list(actor.id)).map(({ name }) => name))
  const isTaken = (name: string) => taken.has(name) || editor.isReserved(name)

  async function findApi(settings: ApiSettings): Promise<Finding> {
    const api = await apis.preview(actor, settings, { signal })
    const label = labelOfApi(api)
    const name = label && freeName(label, isTaken, 'api')
    const lenders = lendersOf(api, definitions.plugins())
    return { kind: 'api', name, url: settings.url, api, lenders }
  }
  if (file !== undefined) return [await findApi({ file })]

  async function findServer(url: URL, fetch: Fetch): Promise<Finding | undefined> {
    const server = await recogniseServer(url, fetch, { name: 'workbench', version: VERSION })
    if (!server) return undefined
    const label = labelOfTitle(server.title ?? '') || labelOfHost(url)
    return { kind: 'mcp', name: freeName(label, isTaken), ...server }
  }

  const url = serverUrlOf(address)
  if (url && site.origins.has(url.origin)) {
    throw new CodedError('INVALID_SERVER', 'The URL points at workbench itself.')
  }
  // Where the scheme is missing, the search for a description may try both.
  const tidy = url && address.includes('://') ? url.href : address
  const { fetch, answered } = timed(actor.admin ? egress.trusted : egress.publicOnly, signal)
  const probing = settled(url ? findServer(url, fetch) : Promise.resolve(undefined))
  // A silent host would hold the search for a description, and this person's next one, much longer.
  await Promise.race([answered, probing])
  const reading = settled(findApi({ url: tidy, key }))
  const visiting = settled(findWebsite(tidy, networkOf(actor, egress, signal)))

  const first = await Promise.race([probing, reading])
  const { value: server } = await (first.value ? briefly(probing) : probing)
  const { value: api, error } = await (server ? briefly(reading) : reading)
  const { value: page } = await (server || api ? briefly(visiting) : visiting)
  const locked = server ? undefined : lockedBy(error, tidy)
  const found = [server, api, locked].filter((it) => it !== undefined)
  if (!page) {
    if (found.length === 0) throw nothingThere(error)
    return found
  }

  const name = freeName(labelOfSite(page.url, page.title), isTaken, 'site')
  const isFaulty = found.length === 0 && isCodedError(error) && API_FAULTS.includes(error.code)
  const apiProblem = isFaulty ? error.message : undefined
  const website: Finding = { kind: 'website', name, url: page.url, apiProblem }
  // A login page that answers 401 or 403 looks like a locked description, and is far likelier.
  return locked && page.isRefusal ? [website, locked] : [...found, website]
}

function networkOf({ admin }: Actor, egress: InspectDeps['egress'], signal: AbortSignal) {
  const limit = limitedTo(PROBE_MS, signal)
  const limited =
    (network: Fetch): Fetch =>
    (url, init) =>
      network(url, { ...init, signal: limit })
  const publicFetch = limited(egress.publicOnly)
  return { fetch: admin ? limited(egress.trusted) : publicFetch, publicFetch }
}

/** A fetch whose requests share one time limit. `answered` rejects if none has had a reply by then. */
function timed(network: Fetch, signal: AbortSignal) {
  const limit = limitedTo(PROBE_MS, signal)
  let onReply = () => {}
  const answered = new Promise<void>((resolve, reject) => {
    onReply = resolve
    const message = `That address did not answer in ${PROBE_MS / 1000} s. Check it, and that the service is up.`
    limit.addEventListener('abort', () => reject(new CodedError('UPSTREAM_UNREACHABLE', message)))
  })
  async function fetch(...[url, init]: Parameters<Fetch>) {
    const signals = [limit, init?.signal ?? limit]
    const response = await network(url, { ...init, signal: AbortSignal.any(signals) })
    onReply()
    return response
  }
  return { fetch, answered }
}

/**
 * An API's address may be one that no MCP server can have, such as one that holds a password. A word
 * alone may be a key in the wrong field, so it is refused before it is looked up as a name.
 */
function serverUrlOf(address: string): URL | undefined {
  try {
    return new URL(parseUrl(address))
  } catch (error) {
    if (!/[.:]/.test(address)) throw error
    return undefined
  }
}

function lockedBy(error: unknown, url: string): Finding | undefined {
  const needsKey = isCodedError(error) && error.code === 'DESCRIPTION_NEEDS_KEY'
  return needsKey ? { kind: 'locked', url, message: error.message } : undefined
}

/** Why an address is nothing to add, from what the search for a description threw. */
function nothingThere(error: unknown) {
  if (!isCodedError(error) || error.code !== 'NOT_A_DESCRIPTION') return error
  const { code, message, details } = error
  return new CodedError(code, `No MCP server answers there. ${message}`, { details })
}

interface Outcome<T> {
  value?: T
  error?: unknown
}

const settled = <T>(work: Promise<T>): Promise<Outcome<T>> =>
  work.then(
    (value) => ({ value }),
    (error) => ({ error }),
  )

const briefly = <T>(work: Promise<Outcome<T>>): Promise<Outcome<T>> =>
  within(GRACE_MS, work).catch((error) => ({ error }))

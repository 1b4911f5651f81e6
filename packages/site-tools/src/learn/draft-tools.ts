import { readApi } from '@workbench/api-tools'
import { expectationOf, type Replay, type ReplayBody } from '@workbench/api-tools/replay'
import { canonicalJson, isCodedError, stringifyJson } from '@workbench/common'
import type { CsrfRule } from '@workbench/plugin-sdk'
import type { Drafted, LearnedTool, Recording } from '../recording.ts'
import { actionOf } from './actions.ts'
import { choose } from './choose.ts'
import { documentOf, replayOf, toolOf } from './document.ts'
import { type Draft, type Job, Unusable } from './draft.ts'
import { formBody } from './form.ts'
import { noteMadeIds } from './made.ts'
import { describe } from './naming.ts'
import { pathOf } from './path.ts'
import { secretsOf } from './secrets.ts'
import { containerIn, eachLeaf, pairsOf, parseAll, type Seen } from './seen.ts'
import { headersOf, NEEDS_PASSWORD, originOf, queryOf, templateOf } from './values.ts'
import { holdsGenerated, plain } from './words.ts'

export interface DraftOptions {
  /** The origins that the site's tools may call. The first is the document's server. */
  origins: string[]
  /** The session's cookie values and tokens, and any password. */
  secrets?: string[]
  /** The tokens that the site's sign-in adds already. */
  csrf?: CsrfRule[]
}

const MAX_TOOLS = 20
/** Of requests that are drafted, some of which turn out to be repeats. */
const MAX_TRIED = 60
const MAX_SKIPPED = 50
const MAX_SEARCHES = 200
const MAX_TYPED = 200
const NAME_KEY = /^(name|slug|login|username|path|key|id)$/

async function jobOf(recording: Recording, options: DraftOptions): Promise<Job> {
  const { origins, secrets = [], csrf: rules = [] } = options
  const everything = await parseAll(recording.exchanges)
  const all = everything.filter((it) => origins.includes(it.url.origin))
  const typed = (recording.typed ?? [])
    .filter((it) => !it.secret && plain(it.value))
    .slice(-MAX_TYPED)
  const names = new Map<string, string>()
  const ids = new Map<string, number>()
  for (const { json, method, position } of all) {
    eachLeaf(json, (key, value) => {
      if (typeof value !== 'string' || value.length > 500 || !NAME_KEY.test(key)) return
      if (names.get(value) !== 'path') names.set(value, key)
      if (key === 'id' && method === 'GET' && !ids.has(value)) ids.set(value, position)
    })
  }
  return {
    all,
    origins,
    rules,
    names,
    ids,
    secrets: secretsOf(recording, everything, secrets),
    typed: new Map(typed.map((it) => [plain(it.value), it])),
  }
}

async function bodyOf(draft: Draft): Promise<ReplayBody | undefined> {
  const { seen } = draft
  const { body } = seen
  if (!body || seen.method === 'GET') return undefined
  if (body.type === 'lost') {
    throw new Unusable(
      'The recording lacks its body. A HAR file may leave out an upload, or a body that a script streamed.',
    )
  }
  if ('fields' in body) return formBody(draft, body.type, body.fields)
  const spot = {
    draft,
    seen,
    in: 'json',
    name: body.type === 'text' ? 'text' : '',
    depth: 0,
  } as const
  return {
    type: body.type,
    value: (await templateOf(spot, 'json' in body ? body.json : body.text)) ?? null,
  }
}

async function toolFrom(draft: Draft): Promise<LearnedTool> {
  const { seen, job } = draft
  const { reply, method } = seen
  if (!reply) throw new Unusable('It got no answer.')
  if (job.secrets.isPasswordIn(seen.text)) throw new Unusable(NEEDS_PASSWORD)
  const pairs = pairsOf(seen).map(([name, it]) => ({ [name]: containerIn(it) ?? it }))
  if (method !== 'GET') noteMadeIds(draft, seen.body?.type === 'json' ? seen.body.json : pairs)
  const path = pathOf(draft, seen)
  const query = await queryOf(draft, seen)
  const body = await bodyOf(draft)
  const headers = await headersOf(draft, seen)
  const request = { ...originOf(draft, seen), query, headers, ...(body && { body }) }
  const form = body && 'fields' in body && body.from && draft.reads[body.from.read]
  const expect = await expectationOf({ request, reply, formUrl: form ? form.seen.url : undefined })
  if (expect.reply === 'json') expect.keys = expect.keys.filter((it) => !job.secrets.isIn(it))
  const { effect, ...named } = describe(draft, path, expect)
  const reads = draft.reads.map((it) => it.target)
  const notes = [
    ...reads.map((it) => `It first reads ${it.path}.`),
    `It sends ${method} ${path}.`,
    ...draft.notes,
  ]
  const args = draft.arguments.map((it) => it.argument)
  const made = [...draft.made.values()]
  const replay: Replay = {
    version: 1,
    effect,
    arguments: args,
    made,
    reads,
    request,
    expect,
    notes,
  }
  return toolOf({ ...named, method, path }, replay)
}

/** Holds a draft to the rules of the reader that will run it, and to the promise that it keeps no secret. */
async function checked(job: Job, tool: LearnedTool): Promise<LearnedTool> {
  const document = documentOf({ title: 'Site', origin: job.origins[0] ?? '' }, [tool])
  const { arguments: args, reads, request, notes } = replayOf(tool)
  const kept = [
    tool.name,
    tool.path,
    args.map((it) => [it.name, it.description, it.example]),
    reads,
    request,
    notes,
  ]
  eachLeaf(kept, (key, it) => {
    if (typeof it === 'string' && !/^(type|encode|origin)$/.test(key) && job.secrets.isIn(it)) {
      throw new Unusable('It holds a credential in a place that a call could not fill in.')
    }
  })
  const api = await readApi({ content: stringifyJson(document) }).catch((error) => {
    throw isCodedError(error) ? new Unusable(error.message.replace(/^.*?: /, '')) : error
  })
  const [{ effect = tool.effect, makesCredential } = {}] = api.operations
  const note =
    'It may make or show a credential, or give lasting access, so it starts switched off.'
  return toolOf(tool, {
    ...replayOf(tool),
    effect,
    notes: makesCredential ? [...notes, note] : notes,
  })
}

/** A request as a person would know it, without anything that may be a credential. */
function labelOf({ secrets }: Job, seen: Seen): string {
  const hidden = (it: string) => (holdsGenerated(it) || secrets.isIn(it) ? '…' : it)
  const path = hidden(seen.url.pathname.split('/').map(hidden).join('/')).slice(0, 200)
  const action = hidden(actionOf(seen).join(' '))
  return `${seen.method} ${path}${action && !secrets.isIn(seen.text) ? ` (${action})` : ''}`
}

export async function draftAll(recording: Recording, options: DraftOptions): Promise<Drafted> {
  const job = await jobOf(recording, options)
  const { chosen, left } = choose(job)
  const tools = new Map<string, LearnedTool>()
  const csrf = new Map<string, CsrfRule>()
  const skipped: Drafted['skipped'] = []
  const skip = (seen: Seen, reason: string) => skipped.push({ request: labelOf(job, seen), reason })
  for (const [position, seen] of chosen.slice(0, MAX_TRIED + MAX_SKIPPED).entries()) {
    if (tools.size === MAX_TOOLS || position >= MAX_TRIED) {
      skip(seen, `A recording gives at most ${MAX_TOOLS} tools. Record this job by itself.`)
      continue
    }
    const draft: Draft = {
      job,
      seen,
      arguments: [],
      made: new Map(),
      reads: [],
      csrf: [],
      notes: new Set(),
      searches: MAX_SEARCHES,
    }
    try {
      const tool = await checked(job, await toolFrom(draft))
      const key = canonicalJson([tool.method, tool.path, replayOf(tool).request])
      if (tools.has(key)) continue
      const taken = new Set([...tools.values()].map((it) => it.name))
      let { name } = tool
      for (let n = 2; taken.has(name); n++) name = `${tool.name}_${n}`
      tools.set(key, { ...tool, name })
      for (const rule of draft.csrf) csrf.set(canonicalJson(rule), rule)
    } catch (error) {
      if (!(error instanceof Unusable)) throw error
      skip(seen, error.message)
    }
  }
  for (const { seen, reason } of left.slice(0, MAX_SKIPPED)) skip(seen, reason)
  if (job.all.length === 0 && recording.exchanges.length > 0) {
    skipped.push({
      request: 'Every request',
      reason: `None went to ${options.origins.join(' or ')}.`,
    })
  }
  return {
    tools: [...tools.values()],
    skipped: skipped.slice(0, MAX_SKIPPED),
    csrf: [...csrf.values()],
  }
}

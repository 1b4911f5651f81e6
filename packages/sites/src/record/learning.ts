import { isDeepStrictEqual } from 'node:util'
import { readApi, toolsOf } from '@workbench/api-tools'
import { type Actor, CodedError, createKeyedQueue, stringifyJson } from '@workbench/common'
import { type FoundTool, integrationNotFound } from '@workbench/core'
import { editTool, type LearnedTool, type ToolEdit } from '@workbench/site-tools'
import { manageableSite } from '../find.ts'
import type { SitesOptions } from '../options.ts'
import type { Site } from '../spec.ts'
import { providerOfTools } from '../tools/provider.ts'
import { describeTools, savedTools, saveTools, showTool } from '../tools/saved.ts'
import type { Drafts, OpenWindow } from '../views.ts'
import type { Job } from './draft-tools.ts'
import { draft } from './drafting.ts'
import { createRecordingWindows } from './windows.ts'

const DRAFTS_MS = 60 * 60_000
/** They are one record, which is parsed on the event loop. */
const MAX_DRAFT_CHARS = 2 ** 21

interface Stored extends Pick<Drafts, 'skipped'> {
  tools: LearnedTool[]
}

/** Whoever manages the site `name`. Every method rejects for anyone else. */
export interface Manager {
  actor: Actor & { id: string }
  name: string
}

/** Recording a job, and the tools that come of it. */
export interface Learning {
  startRecording(by: Manager, account?: string): Promise<OpenWindow>
  stopRecording(by: Manager): Promise<Drafts>
  cancelRecording(by: Manager): Promise<void>
  /** `read` gives the file, and is not called for someone who may not send one. */
  readHar(by: Manager, read: () => Promise<Uint8Array>): Promise<Drafts>
  drafts(by: Manager): Promise<Drafts>
  discardDrafts(by: Manager): Promise<void>
  editDraft(by: Manager, index: number, edit: ToolEdit): Promise<Drafts>
  /** A draft as a tool that can be run. No catalogue lists it, so no agent can. */
  openDraft(by: Manager, index: number): Promise<FoundTool>
  saveDraft(by: Manager, index: number): Promise<{ tool: string }>
  editTool(by: Manager, tool: string, edit: ToolEdit): Promise<{ tool: string }>
  removeTool(by: Manager, tool: string): Promise<void>
}

function withinLimits({ tools, skipped }: Stored): Stored {
  const kept: Stored = { tools: [], skipped: [...skipped] }
  let room = MAX_DRAFT_CHARS
  for (const tool of tools) {
    const size = stringifyJson(tool).length
    if (size <= room) {
      room -= size
      kept.tools.push(tool)
    } else {
      const reason = 'The drafts of one recording may take 2 MiB, and this one sends too much.'
      kept.skipped.push({ request: `${tool.method} ${tool.path}`, reason })
    }
  }
  return kept
}

export function createLearning(options: SitesOptions): Learning {
  const { editor, definitions, atOwner } = options
  const records = options.records<Stored>('site-drafts')
  // One at a time for each person, which bounds their uploads, and lets two quick clicks both count.
  const turns = createKeyedQueue()
  const keyOf = ({ actor }: Manager, site: Site) => `${actor.id} ${site.id}`
  const read = async (by: Manager, site: Site): Promise<Stored> =>
    (await records.get(keyOf(by, site))) ?? { tools: [], skipped: [] }
  const withSite = <T>(by: Manager, work: (site: Site) => Promise<T>) =>
    turns.run(by.actor.id, async () => work(await manageableSite(editor, by.actor, by.name)))

  function show(site: Site, { tools, skipped }: Stored): Drafts {
    return { tools: tools.map((it) => showTool(site, it)), skipped }
  }

  async function write(by: Manager, site: Site, drafts: Stored) {
    const expiresAt = Date.now() + DRAFTS_MS
    await records.put(keyOf(by, site), drafts, { userId: by.actor.id, expiresAt })
    return show(site, drafts)
  }

  async function learn(by: Manager, site: Site, recording: Job['recording'], secrets: string[]) {
    const { origins, auth } = site.spec
    const known = auth.csrf ?? []
    const drafted = await draft({ recording, site: { origins, secrets, csrf: known } })
    const more = drafted.csrf.filter((rule) => !known.some((it) => isDeepStrictEqual(it, rule)))
    if (more.length > 0) {
      const spec = { ...site.spec, auth: { ...auth, csrf: [...known, ...more] } }
      await editor.replace(site, spec, by.actor, 'CSRF tokens')
    }
    return write(by, site, withinLimits(drafted))
  }

  const windows = createRecordingWindows({
    ...options,
    async onRecorded({ actor, userId, name }, recording, secrets) {
      const by = { actor: { ...actor, id: userId }, name }
      await withSite(by, (site) => learn(by, site, recording, secrets))
    },
  })
  const start = atOwner('site.record', windows.start)
  const stop = atOwner('site.stop-recording', windows.stop)
  const recorderOf = ({ actor, name }: Manager) => ({
    userId: actor.id,
    actor,
    name: name.toLowerCase(),
  })

  async function draftAt(by: Manager, site: Site, index: number) {
    const drafts = await read(by, site)
    const tool = drafts.tools[index]
    if (tool) return { drafts, tool }
    throw new CodedError('TOOL_NOT_FOUND', 'That draft is gone. Drafts last an hour: record again.')
  }

  async function savedAt(site: Site, name: string) {
    const tools = await savedTools(options, site)
    const index = tools.findIndex((it) => it.name === name)
    const tool = tools[index]
    if (tool) return { tools, index, tool }
    throw new CodedError('TOOL_NOT_FOUND', `${site.name} has no learned tool of that name.`)
  }

  const drafts = (by: Manager) => withSite(by, async (site) => show(site, await read(by, site)))

  return {
    drafts,
    async startRecording(by, account) {
      const { spec } = await manageableSite(editor, by.actor, by.name)
      return start({ ...recorderOf(by), url: spec.url, account })
    },
    stopRecording: (by) => stop({ ...recorderOf(by), keep: true }).then(() => drafts(by)),
    cancelRecording: (by) => stop({ ...recorderOf(by), keep: false }),
    readHar: (by, readFile) => withSite(by, async (site) => learn(by, site, await readFile(), [])),
    discardDrafts: (by) =>
      withSite(by, async (site) => void (await records.delete(keyOf(by, site)))),

    editDraft: (by, index, edit) =>
      withSite(by, async (site) => {
        const { drafts, tool } = await draftAt(by, site, index)
        return write(by, site, { ...drafts, tools: drafts.tools.with(index, editTool(tool, edit)) })
      }),

    openDraft: (by, index) =>
      withSite(by, async (site) => {
        const { name, spec } = site
        const api = await readApi({
          content: describeTools(site, [(await draftAt(by, site, index)).tool]),
        })
        const completed = await definitions.complete(site)
        const definition = completed && { ...completed, spec }
        const provider =
          definition &&
          providerOfTools(options, definition, toolsOf(api, { name, origins: spec.origins }))
        const tool = provider?.tools().tools[0]
        if (definition && provider && tool) return { definition, provider, tool }
        throw integrationNotFound(name)
      }),

    saveDraft: (by, index) =>
      withSite(by, async (site) => {
        const { drafts, tool } = await draftAt(by, site, index)
        const change = { site, actor: by.actor, what: `added the tool ${tool.name}` }
        await saveTools(options, change, [...(await savedTools(options, site)), tool])
        await write(by, site, { ...drafts, tools: drafts.tools.toSpliced(index, 1) })
        return { tool: showTool(site, tool).tool }
      }),

    editTool: (by, name, edit) =>
      withSite(by, async (site) => {
        const { tools, index, tool } = await savedAt(site, name)
        const edited = editTool(tool, edit)
        const change = { site, actor: by.actor, what: `the tool ${name}` }
        await saveTools(options, change, tools.with(index, edited))
        return { tool: showTool(site, edited).tool }
      }),

    removeTool: (by, name) =>
      withSite(by, async (site) => {
        const { tools, index } = await savedAt(site, name)
        const change = { site, actor: by.actor, what: `removed the tool ${name}` }
        await saveTools(options, change, tools.toSpliced(index, 1))
      }),
  }
}

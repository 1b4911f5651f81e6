import {
  type Actor,
  type Clock,
  CodedError,
  type Emit,
  type Records,
  randomId,
  randomToken,
} from '@workbench/common'
import type { Effect } from '@workbench/plugin-sdk'
import type { FileInfo, Jot, JotFile, JotStore } from '@workbench/store'
import { unpack } from './archive.ts'
import {
  accessAfter,
  type Change,
  filesAfter,
  type JotRequest,
  noSuchJot,
  toChange,
} from './change.ts'
import { publishedPath } from './paths.ts'
import { checkQuota } from './quota.ts'
import { checkNotWrapped, unwrapSite } from './wrapper.ts'

export const UPLOAD_TTL_MINUTES = 10

/** The call that made an upload URL. The URL works only while the agent's policy would still allow that call. */
export interface Permit {
  agentId: string
  agentName?: string
  integration: string
  tool: string
  effect: Effect
  /** Whether its user approved that call. */
  approved: boolean
}

export interface Upload {
  change: Change
  /** The jot's `accessId` when the URL was made. Absent if there was no jot. */
  accessId?: string
  permit?: Permit
  expiresAt: number
}

/** A change that is not a tool's call. Those are on the record as calls. */
export interface JotChange {
  action: 'jot.shared' | 'jot.uploaded' | 'jot.removed'
  name: string
  access?: Jot['access']
}

export interface JotsOptions {
  store: JotStore
  uploads: Records<Upload>
  /** Where jots are served, such as `https://host/j`. */
  baseUrl: string
  /** False for a user who is suspended. */
  isActive(userId: string): Promise<boolean>
  /** Whether the agent that asked for an upload URL may still make that change. */
  isPermitted?(userId: string, permit?: Permit): Promise<boolean>
  emit?: Emit<JotChange>
  now?: Clock
}

export interface JotSummary
  extends Pick<Jot, 'name' | 'access' | 'fileCount' | 'size' | 'updatedAt'> {
  url: string
}

type Check = (files: FileInfo[], before?: Jot) => void

/** What an owner does with jots. */
export interface Jots {
  write(request: JotRequest, files?: JotFile[]): Promise<JotSummary>
  /** Changes who can see a jot. */
  share(request: Omit<JotRequest, 'mode' | 'remove'>, actor: Actor): Promise<JotSummary>
  /** Makes an upload URL. Nothing changes until an archive arrives there. */
  allowUpload(
    request: JotRequest,
    permit?: Permit,
  ): Promise<{ uploadUrl: string; expiresAt: number }>
  /** Uses the URL's token up. Of requests that race, one gets the upload. */
  takeUpload(token: string): Promise<Upload>
  /** Makes the token good again, for the rest of its time, after an archive was refused. */
  returnUpload(token: string, upload: Upload): Promise<void>
  finishUpload(
    upload: Upload,
    gzipped: Uint8Array,
  ): Promise<JotSummary & { hiddenLeftOut?: string[] }>
  list(userId: string): Promise<JotSummary[]>
  files(userId: string, name: string): Promise<FileInfo[]>
  /** A tool gives no actor. */
  delete(userId: string, name: string, actor?: Actor): Promise<void>
}

export function createJots(options: JotsOptions): Jots {
  const {
    store,
    uploads,
    baseUrl,
    isActive,
    isPermitted = async () => true,
    emit,
    now = Date.now,
  } = options
  const describe = ({ name, access, fileCount, size, updatedAt }: Jot) => ({
    name,
    url: `${baseUrl}/${name}/`,
    access,
    fileCount,
    size,
    updatedAt,
  })

  /** Starts again when another write came first, so that neither is lost. */
  async function apply(change: Change, put: JotFile[], check?: Check) {
    const { name, userId } = change
    while (true) {
      const before = await store.get(name)
      const files = await store.files(name)
      check?.(files, before)
      const access = accessAfter(change, before)
      const { remove, ...total } = filesAfter(change, put, files)
      const jot = { name, userId, ...access, ...total, revision: randomId('rev'), updatedAt: now() }
      checkQuota(jot, await store.list(userId))
      if (await store.save(jot, { replaces: before?.revision, put, remove })) return describe(jot)
    }
  }

  async function requireValid(upload: Upload | undefined): Promise<Upload> {
    if (upload) {
      const { userId } = upload.change
      if ((await isActive(userId)) && (await isPermitted(userId, upload.permit))) return upload
    }
    throw new CodedError(
      'UPLOAD_NOT_FOUND',
      'This upload URL is unknown, used or expired, or its agent has lost the access. Get another from deploy_jot or update_jot.',
    )
  }

  const keep = (token: string, upload: Upload) =>
    uploads.put(token, upload, {
      expiresAt: upload.expiresAt,
      userId: upload.change.userId,
    })

  return {
    async write(request, files = []) {
      const put = files.map(({ path, content }) => ({ path: publishedPath(path), content }))
      return apply(await toChange(request), put)
    },

    async share(request, actor) {
      const jot = await apply(await toChange({ ...request, mode: 'update' }), [])
      await emit?.(actor, { action: 'jot.shared', name: jot.name, access: jot.access })
      return jot
    },

    async allowUpload(request, permit) {
      const change = await toChange(request)
      const before = await store.get(change.name)
      // Refuses now what would be refused on arrival.
      accessAfter(change, before)
      const token = randomToken()
      const expiresAt = now() + UPLOAD_TTL_MINUTES * 60_000
      await keep(token, { change, accessId: before?.accessId, permit, expiresAt })
      return { uploadUrl: `${baseUrl}/~upload/${token}`, expiresAt }
    },

    takeUpload: async (token) => requireValid(await uploads.take(token)),

    returnUpload: keep,

    async finishUpload(upload, gzipped) {
      const archive = await unpack(gzipped)
      // Checked again, since a request can be held open for as long as its sender likes.
      const { change, accessId, permit } = await requireValid(upload)
      const put = change.mode === 'deploy' ? unwrapSite(archive.files) : archive.files
      const jot = await apply(change, put, (files, before) => {
        if (before?.accessId !== accessId) {
          throw new CodedError(
            'JOT_CHANGED',
            `"${change.name}" was made, deleted or given other access after this URL was. Get a new upload URL.`,
          )
        }
        // Its error names a stored file. So it follows the check above, which fails if the jot is
        // now someone else's.
        if (change.mode === 'update') checkNotWrapped(archive, files)
      })
      if (permit) {
        const agent = { id: permit.agentId, name: permit.agentName ?? permit.agentId }
        const actor = { id: change.userId, admin: false, agent, door: 'api' } as const
        await emit?.(actor, { action: 'jot.uploaded', name: jot.name, access: jot.access })
      }
      return { ...jot, ...(archive.hidden.length > 0 && { hiddenLeftOut: archive.hidden }) }
    },

    list: async (userId) => (await store.list(userId)).map(describe),

    async files(userId, name) {
      if ((await store.get(name))?.userId !== userId) throw noSuchJot(name)
      return store.files(name)
    },

    async delete(userId, name, actor) {
      if (!(await store.delete(userId, name))) throw noSuchJot(name)
      if (actor) await emit?.(actor, { action: 'jot.removed', name })
    },
  }
}

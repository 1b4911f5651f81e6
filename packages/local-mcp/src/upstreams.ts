import { join } from 'node:path'
import { CodedError, hashToken } from '@workbench/common'
import { removeTree } from '@workbench/confine'
import type { Accounts, Connection, Viewer } from '@workbench/core'
import { ALL_OFFERS, type ToolChanges, type Upstream } from '@workbench/mcp-client'
import type { LocalUpstream } from './process/supervisor.ts'
import { secretsOf, valuesOf } from './secrets.ts'
import type { CommandSpec, LocalServer } from './spec.ts'

const EVERY_AGENT = '*'

export interface UpstreamOptions {
  accounts: Pick<Accounts, 'find'>
  toolChanges: Pick<ToolChanges, 'of'>
  /** The directory that holds the private homes. */
  homes: string
  idleMs: number
  open: Upstream['open']
}

/** Gives a server as one viewer would run it. Rejects with NOT_CONNECTED until they have entered its secrets. */
export function createUpstreams({ accounts, toolChanges, homes, idleMs, open }: UpstreamOptions) {
  return async (server: LocalServer, viewer: Viewer): Promise<LocalUpstream> => {
    const { name, spec } = server
    const { userId } = viewer
    if (server.trust !== 'operator') {
      const message = `${name} runs a command, and the person who added it is no longer an admin. Remove it, and ask an admin to share one.`
      throw new CodedError('NOT_ALLOWED', message)
    }
    const found = spec.secrets.length > 0 ? await accounts.find(server, viewer) : undefined
    const { account, secret, revision = '' } = (found ?? {}) as Partial<Connection>
    const isShared = spec.perPerson && viewer.agentId !== undefined
    const review = await toolChanges.of(server)

    function launch() {
      const values = valuesOf(secret)
      const { command, args, env, cwd, mounts, allowHosts } = spec
      const secrets = spec.secrets.map((it) => ({ ...it, value: values[it.name] ?? '' }))
      const home = homeOf(homes, userId, spec, account)
      const confined = !spec.unconfined
      return {
        command: { command, args, env, cwd, mounts, allowHosts, secrets, confined, home },
        secrets: secretsOf(spec, values),
      }
    }

    return {
      name,
      server,
      account,
      userId,
      identity: `${userId}/${server.id}/${account ?? ''}`,
      revision: `${server.revision}/${revision}`,
      agentId: isShared ? EVERY_AGENT : viewer.agentId,
      offers: spec.perPerson ? ALL_OFFERS : viewer.offers,
      effects: review.effects,
      review,
      sleeps: true,
      idleMs: spec.idleSeconds ? spec.idleSeconds * 1000 : idleMs,
      open,
      launch,
    }
  }
}

/** A label may hold any character, so its hash names the directory. */
const homeOf = (homes: string, userId: string, { home }: CommandSpec, account = 'default') =>
  join(homes, userId, home, hashToken(account).slice(0, 16).replace(/\W/g, '_'))

/** Deletes one person's homes: those of one server, or all. */
export const removeHomes = (homes: string, userId: string, spec?: CommandSpec) =>
  removeTree(join(homes, userId, spec?.home ?? ''))

import type { Records } from '@workbench/common'
import type { App, AppHome, SignInRecord } from '@workbench/mcp-signins'
import { type RemoteServer, userIdOf } from '../servers/store.ts'

type StoredHome = AppHome & { clientId: string }

/** Ties a server's OAuth app, for everyone, to the authorization server of its first sign-in. */
export function createAppHomes(records: Records<StoredHome>) {
  async function appOf({ id, app }: RemoteServer): Promise<App | undefined> {
    if (!app) return undefined
    const home = await records.get(id)
    return home?.clientId === app.clientId ? { ...app, home } : app
  }

  return {
    appOf,

    async learn(server: RemoteServer, { clientId, issuer, tokenUrl }: SignInRecord) {
      const app = await appOf(server)
      if (app?.clientId !== clientId || app.home) return
      await records.put(server.id, { clientId, issuer, tokenUrl }, { userId: userIdOf(server) })
    },

    delete: ({ id }: RemoteServer) => records.delete(id),
  }
}

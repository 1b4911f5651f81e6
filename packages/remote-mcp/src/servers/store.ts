/** An OAuth app that someone made with the server's vendor. */
export interface OwnApp {
  clientId: string
  clientSecret?: string
}

export interface RemoteServer {
  /** New with each URL, so that nothing kept for one address can serve another. */
  id: string
  name: string
  /** Whose it is. Absent when it is everyone's. */
  userId?: string
  url: string
  /** The issuer to expect, where it differs from the URL that names it. */
  issuer?: string
  /** Secret, as is the app. */
  headers: Record<string, string>
  app?: OwnApp
  /** New with each change. */
  revision: string
}

export interface ServerStore {
  /** False, and nothing changes, when the same owner has a server of that name. */
  insert(server: RemoteServer): Promise<boolean>
  /** The servers for everyone, and that user's own, by name. */
  list(userId?: string): Promise<RemoteServer[]>
  /** Keeps the name and the owner. False when `before` has changed or gone since it was read. */
  replace(before: RemoteServer, after: RemoteServer): Promise<boolean>
  /** False when it was absent. */
  delete(id: string): Promise<boolean>
}

export const byName = (a: RemoteServer, b: RemoteServer) => a.name.localeCompare(b.name, 'en')

export const hasHeaders = ({ headers }: RemoteServer) => Object.keys(headers).length > 0

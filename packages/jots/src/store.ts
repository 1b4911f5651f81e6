export const ACCESS_LEVELS = ['private', 'password', 'public'] as const
export type Access = (typeof ACCESS_LEVELS)[number]

export interface Jot {
  name: string
  userId: string
  access: Access
  passwordHash?: string
  /** New whenever the access or the password changes, which ends every pass. */
  accessId: string
  /** New with every write. */
  revision: string
  fileCount: number
  size: number
  updatedAt: number
}

export interface FileInfo {
  path: string
  size: number
}

export interface JotFile {
  path: string
  content: Uint8Array
}

export interface JotWrite {
  /** The revision that was read. Without one, the name must be free. */
  replaces?: string
  put: JotFile[]
  remove: string[]
}

export interface JotStore {
  get(name: string): Promise<Jot | undefined>
  /** By name. */
  list(userId: string): Promise<Jot[]>
  /** By path. */
  files(name: string): Promise<FileInfo[]>
  /** Nothing once `accessId` is out of date, so that leave to see old files shows no new ones. */
  read(jot: Pick<Jot, 'name' | 'accessId'>, path: string): Promise<Uint8Array | undefined>
  /** Writes the jot and its files at once. False, and nothing changes, if another write came first. */
  save(jot: Jot, write: JotWrite): Promise<boolean>
  /** False unless that user had such a jot. */
  delete(userId: string, name: string): Promise<boolean>
}

export function memoryJotStore(): JotStore {
  const entries = new Map<string, { jot: Jot; files: Map<string, Uint8Array> }>()

  return {
    get: async (name) => structuredClone(entries.get(name)?.jot),

    list: async (userId) =>
      [...entries.values()]
        .filter(({ jot }) => jot.userId === userId)
        .map(({ jot }) => ({ ...jot }))
        .sort((a, b) => (a.name < b.name ? -1 : 1)),

    files: async (name) =>
      [...(entries.get(name)?.files ?? [])]
        .map(([path, content]) => ({ path, size: content.length }))
        .sort((a, b) => Buffer.compare(Buffer.from(a.path), Buffer.from(b.path))),

    async read({ name, accessId }, path) {
      const entry = entries.get(name)
      const content = entry?.jot.accessId === accessId ? entry.files.get(path) : undefined
      return content && Buffer.from(content)
    },

    async save(jot, { replaces, put, remove }) {
      const entry = entries.get(jot.name)
      if (entry?.jot.revision !== replaces) return false
      const files = entry?.files ?? new Map()
      for (const path of remove) files.delete(path)
      for (const { path, content } of put) files.set(path, Buffer.from(content))
      entries.set(jot.name, { jot: { ...jot }, files })
      return true
    },

    delete: async (userId, name) =>
      entries.get(name)?.jot.userId === userId && entries.delete(name),
  }
}

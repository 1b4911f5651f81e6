export interface StoredResult {
  id: string
  userId: string
  /** A store that persists it seals it. */
  text: string
  expiresAt: number
}

export interface ResultStore {
  put(result: StoredResult): Promise<void>
  /** Nothing for another user, or from `expiresAt` on. */
  get(userId: string, id: string, now: number): Promise<string | undefined>
}

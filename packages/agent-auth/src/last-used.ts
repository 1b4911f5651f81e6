// "Last used" is for people, so it is not worth a write on every call.
const TOUCH_EVERY_MS = 60_000

export async function noteUse(
  store: { touch(id: string, lastUsedAt: number): Promise<void> },
  { id, lastUsedAt = -Infinity }: { id: string; lastUsedAt?: number },
  time: number,
): Promise<void> {
  if (time - lastUsedAt >= TOUCH_EVERY_MS) await store.touch(id, time)
}

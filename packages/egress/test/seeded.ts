import { createHash } from 'node:crypto'

/** Choices that are the same on every run. */
export function seeded(seed: string) {
  let count = 0
  const below = (limit: number) =>
    createHash('sha256').update(`${seed} ${count++}`).digest().readUInt32BE() % limit
  return { below, pick: <T>(options: readonly T[]) => options[below(options.length)] }
}

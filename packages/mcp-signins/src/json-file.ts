import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { CodedError, codeOf, tryParseJson } from '@workbench/common'
import { lock } from 'proper-lockfile'
import type { z } from 'zod'

/** A dead process's lock is taken over after `stale`. The retries outlast that. */
const LOCKING = {
  realpath: false,
  stale: 10_000,
  retries: { retries: 300, minTimeout: 5, maxTimeout: 100, randomize: true },
}

/** A private JSON file that several processes change. An absent one reads as `empty()`. */
export function jsonFile<Content>(path: string, schema: z.ZodType<Content>, empty: () => Content) {
  async function read(): Promise<Content> {
    const bytes = await readFile(path).catch((error) => {
      if (codeOf(error) !== 'ENOENT') throw error
    })
    if (!bytes) return empty()

    const json = tryParseJson(new TextDecoder().decode(bytes))
    const { data, error } = schema.safeParse(json)
    if (!error) return data
    const place = error.issues[0]?.path.join('.') || 'its content'
    const fault = json === undefined ? 'it is not JSON' : `${place} is not valid`
    throw new CodedError(
      'STORE_DAMAGED',
      `${path} is damaged (${fault}) and was left as it is. Mend it, or move it away and sign in again.`,
      { details: { path } },
    )
  }

  async function write(text: string) {
    const draft = `${path}.tmp`
    // The mode applies only to a new file, and a crash may have left one.
    await rm(draft, { force: true })
    await writeFile(draft, `${text}\n`, { mode: 0o600, flag: 'wx', flush: true })
    await rename(draft, path)
  }

  /** Saves what `edit` does to the content, with no other writer in between. */
  async function change<T>(edit: (content: Content) => T): Promise<T> {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 })
    let lost: Error | undefined
    const onCompromised = (error: Error) => {
      lost = error
    }
    const unlock = await lock(path, { ...LOCKING, onCompromised })
    try {
      const content = await read()
      const before = JSON.stringify(content, null, 2)
      const result = edit(content)
      const after = JSON.stringify(content, null, 2)
      if (lost) throw lost
      if (after !== before) await write(after)
      return result
    } finally {
      if (!lost) await unlock()
    }
  }

  return { read, change }
}

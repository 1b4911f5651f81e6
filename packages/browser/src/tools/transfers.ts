import { messageOf } from '@workbench/common'
import { type OpenedFile, type SavedFile, saveFile, type ToolContext } from '@workbench/plugin-sdk'

// A call's files are on the replica that took the call, and the browser may be on another.
// So content crosses in chunks, each small enough to hold nobody up.
export const CHUNK_BYTES = 512 * 1024

/** One step in moving a file's content. `data`, and the answer to `read`, are base64. */
export type Transfer =
  | { action: 'write'; id: string; index: number; data: string }
  | { action: 'read'; id: string; offset: number }
  | { action: 'end'; id: string }

export type SendTransfer = (transfer: Transfer) => Promise<string | undefined>

/** A download that waits in the browser to be saved. */
export interface Downloaded {
  id: string
  name: string
  size: number
}

export async function sendFile(send: SendTransfer, id: string, index: number, file: OpenedFile) {
  for await (const piece of file.stream()) {
    const bytes = Buffer.from(piece.buffer, piece.byteOffset, piece.length)
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
      await send({
        action: 'write',
        id,
        index,
        data: bytes.toString('base64', at, at + CHUNK_BYTES),
      })
    }
  }
}

async function* contentOf(send: SendTransfer, { id, size }: Downloaded) {
  for (let offset = 0; offset < size; offset += CHUNK_BYTES) {
    yield Buffer.from((await send({ action: 'read', id, offset })) ?? '', 'base64')
  }
}

/** The command has been carried out by now, so a file that cannot be saved is a note and no error. */
export async function saveDownloads(ctx: ToolContext, send: SendTransfer, waiting: Downloaded[]) {
  const saved: SavedFile[] = []
  const failures: string[] = []
  for (const download of waiting) {
    const { id, name } = download
    try {
      saved.push(await saveFile(ctx, { name, body: contentOf(send, download) }))
    } catch (error) {
      failures.push(`The download "${name}" was not saved. ${messageOf(error)}`)
    }
    // One that is not ended now expires.
    await send({ action: 'end', id }).catch(() => {})
  }
  return { saved, failures }
}

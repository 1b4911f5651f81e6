// The entry of the thread that turns a recording into draft tools.
import { stringifyJson } from '@workbench/common'
import { draftTools, type Recording, readHar } from '@workbench/site-tools'

export interface Job {
  /** Bytes are a HAR file. */
  recording: Recording | Uint8Array
  site: Parameters<typeof draftTools>[1]
}

/** Gives JSON, since an exact long number would not survive being copied between threads. */
export async function run({ recording, site }: Job): Promise<string> {
  const read = recording instanceof Uint8Array ? readHar(recording) : recording
  return stringifyJson(await draftTools(read, site))
}

import { pathToFileURL } from 'node:url'
import { isRecord, messageOf } from '@workbench/common'

/** Imports the files of one plugin. */
export interface Importer {
  import(file: string): Promise<unknown>
  /** Every file that has started to run. */
  files(): string[]
  /** The files that have not finished, each imported by the one before it. */
  unfinished(): string[]
}

/** Why a plugin did not load, and the file at fault if that is known. */
export interface Failure {
  file?: string
  message: string
}

/** For built JavaScript whose imports Node can resolve. Node loads each file once per process. */
export function createNativeImporter(): Importer {
  const files: string[] = []
  return {
    import(file) {
      files.push(file)
      return import(pathToFileURL(file).href)
    },
    files: () => files,
    unfinished: () => files.slice(-1),
  }
}

export const tooSlow = (timeoutMs: number) =>
  `It did not finish loading within ${timeoutMs} ms. Move slow or endless work into a handler.`

/** Names the plugin's file and line that threw `error`, or else the file that was running. */
export function failureOf(error: unknown, importer: Importer): Failure {
  const [reason = ''] = messageOf(error).split('\nRequire stack:')
  const unfinished = importer.unfinished()
  // The files that only imported the faulty one are on the stack too.
  const importers = unfinished.slice(0, -1)
  const files = importer.files().filter((it) => !importers.includes(it))
  const stack = isRecord(error) && typeof error.stack === 'string' ? error.stack : ''
  for (const frame of stack.split('\n').filter((line) => /^\s+at /.test(line))) {
    const file = files.find((candidate) => frame.includes(`${candidate}:`))
    const line = /:(\d+):\d+\)?$/.exec(frame)?.[1]
    if (file && line) return { file, message: `Line ${line}: ${reason}` }
  }
  return { file: unfinished.at(-1), message: reason }
}

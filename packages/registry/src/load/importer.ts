import { pathToFileURL } from 'node:url'

/** Imports the files of one plugin. */
export interface Importer {
  import(file: string): Promise<unknown>
  /** Every file that was begun. */
  files(): string[]
  /** The files that have not finished, each imported by the one before it. */
  unfinished(): string[]
}

/** For built JavaScript whose imports Node can resolve. Node keeps each file for good. */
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

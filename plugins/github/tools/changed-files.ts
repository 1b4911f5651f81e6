import { z } from 'zod'

export interface ChangedFile {
  filename: string
  previous_filename?: string
  status: string
  additions: number
  deletions: number
  patch?: string
}

export const includePatch = z
  .boolean()
  .default(false)
  .describe("Also return each file's diff. GitHub has none for binary or very large files.")

export function toChangedFiles(files: ChangedFile[], withPatch: boolean) {
  return files.map((file) => ({
    path: file.filename,
    previousPath: file.previous_filename,
    status: file.status,
    additions: file.additions,
    deletions: file.deletions,
    patch: withPatch ? file.patch : undefined,
  }))
}

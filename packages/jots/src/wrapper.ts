import type { FileInfo, JotFile } from '@workbench/store'
import type { Archive } from './archive.ts'
import { invalid } from './limits.ts'

/** The folder that holds every file, with its slash. */
function wrapperOf(files: JotFile[]): string | undefined {
  const folder = files[0]?.path.match(/^[^/]+\//)?.[0]
  return folder && files.every(({ path }) => path.startsWith(folder)) ? folder : undefined
}

/** A whole site has a page at its top, so folders around all of it are only wrapping. */
export function unwrapSite(files: JotFile[]): JotFile[] {
  const folder = wrapperOf(files)
  if (!folder) return files
  return unwrapSite(files.map((file) => ({ ...file, path: file.path.slice(folder.length) })))
}

/** An update may well be one folder, such as `data/`. This refuses what could be read both ways. */
export function checkNotWrapped({ files, hasRoot }: Archive, existing: FileInfo[]) {
  const folder = wrapperOf(files)
  if (!folder || hasRoot || existing.some(({ path }) => path.startsWith(folder))) return
  const paths = new Set(existing.map(({ path }) => folder + path))
  const twin = files.find(({ path }) => paths.has(path))
  if (!twin) return
  throw invalid(
    `"${twin.path}" could be a new file, or could replace "${twin.path.slice(folder.length)}". Pack from the top of the site, with tar -czf site.tar.gz -C <folder> .`,
  )
}

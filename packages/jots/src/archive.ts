import { createGunzip } from 'node:zlib'
import { codeOf, messageOf } from '@workbench/common'
import type { JotFile } from '@workbench/store'
import type { ReadEntry } from 'tar'
import { createTally, invalid, MIB, tooLarge } from './limits.ts'
import { cleanPath, filePath, hiddenPartOf } from './paths.ts'

export interface Archive {
  files: JotFile[]
  /** It has an entry for `./`, so it was packed from inside a folder. */
  hasRoot: boolean
  /** The first few hidden files and folders, which were left out. */
  hidden: string[]
}

/** Room for a full jot, and for the headers, padding and metadata that tar puts around it. */
const MAX_TAR_SIZE = 16 * MIB
const MAX_HIDDEN_NAMED = 20
const FILE_TYPES = ['File', 'OldFile', 'ContiguousFile']
const MACOS_METADATA = /(^|\/)(\._[^/]*|\.DS_Store|__MACOSX\/.*)$/

const broken = (cause: string) =>
  invalid(
    `The upload is not a whole .tar.gz: ${cause}. Pack it with tar -czf, send it with curl -T.`,
  )

function refuseType({ path, type }: ReadEntry): never {
  throw invalid(
    type.endsWith('Link')
      ? `"${path}" is a link. Put the file itself in the archive.`
      : `"${path}" is not a plain file or a folder (its type is ${type}).`,
  )
}

/** Reads a .tar.gz in memory. Each entry is judged by its header, before it is inflated. */
export async function unpack(gzipped: Uint8Array): Promise<Archive> {
  const { Parser } = await import('tar')
  const archive: Archive = { files: [], hasRoot: false, hidden: [] }
  const tally = createTally()
  let place = 'at its start'
  let damagedAt: string | undefined
  let isWhole = false

  function readEntry(entry: ReadEntry) {
    const path = cleanPath(entry.path)
    place = `at or after "${entry.path}"`
    if (entry.type === 'Directory') archive.hasRoot ||= path === ''
    else if (!MACOS_METADATA.test(path)) readOrLeaveOut(path, entry)
    entry.resume()
  }

  function readOrLeaveOut(path: string, entry: ReadEntry) {
    const { hidden } = archive
    const part = hiddenPartOf(path)
    if (part) {
      if (hidden.length < MAX_HIDDEN_NAMED && !hidden.includes(part)) hidden.push(part)
    } else if (FILE_TYPES.includes(entry.type)) readFile(filePath(entry.path), entry)
    else refuseType(entry)
  }

  function readFile(path: string, entry: ReadEntry) {
    tally.add(path, entry.size)
    const chunks: Buffer[] = []
    entry.on('end', () => archive.files.push({ path, content: Buffer.concat(chunks) }))
    entry.on('data', (chunk) => chunks.push(chunk))
  }

  // The parser reads entries within `write`, which throws their refusals. It may inflate nothing
  // itself, since those bytes would go uncounted.
  const parser = new Parser({
    strict: true,
    maxDecompressionRatio: 0,
    zstd: false,
    onReadEntry: readEntry,
  })
  parser.on('ignoredEntry', refuseType)
  parser.on('eof', () => {
    isWhole = true
  })
  parser.on('error', () => {
    damagedAt ??= place
  })

  let size = 0
  try {
    for await (const chunk of createGunzip().end(gzipped)) {
      size += chunk.length
      if (size > MAX_TAR_SIZE) {
        throw tooLarge(`The archive unpacks to far more than the limit of 5 MiB, ${place}.`)
      }
      // What follows the last entry is read only for gzip's checksum.
      if (!isWhole) parser.write(chunk)
      if (damagedAt) throw broken(`the tar data is damaged ${damagedAt}`)
    }
  } catch (error) {
    throw codeOf(error)?.startsWith('Z_')
      ? broken(`gzip finds ${messageOf(error)} ${place}`)
      : error
  }
  if (!isWhole) throw broken(`the tar data breaks off ${place}`)
  if (archive.files.length > 0) return archive
  const [hidden] = archive.hidden
  throw invalid(
    hidden
      ? `The archive holds only hidden files, such as "${hidden}". Pack a hidden folder from inside, with tar -C.`
      : 'The archive holds no files.',
  )
}

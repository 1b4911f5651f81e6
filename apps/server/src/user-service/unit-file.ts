import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { CodedError, messageOf, randomId } from '@workbench/common'

/**
 * Replaces the file with `text`, or removes it. It may hold the only copy of a key, without which
 * the database is lost, so in that case it moves to the path returned.
 */
export function replaceUnitFile(file: string, text: string | undefined): string | undefined {
  try {
    const kept = keepIfKeyWouldGo(file, text)
    if (text === undefined) rmSync(file, { force: true })
    else writePrivately(file, text)
    return kept
  } catch (cause) {
    throw new CodedError('SERVICE_FILE', `Cannot change ${file}: ${messageOf(cause)}`, { cause })
  }
}

function keepIfKeyWouldGo(file: string, text = ''): string | undefined {
  const keys = existsSync(file) ? readFileSync(file, 'utf8').match(/ENCRYPTION_KEY.*/g) : null
  if (!keys?.some((key) => !text.includes(key))) return undefined
  const kept = `${file}.${randomId('kept')}`
  renameSync(file, kept)
  return kept
}

/** A new file, since writing to an old one would keep its mode. */
function writePrivately(file: string, text: string) {
  mkdirSync(dirname(file), { recursive: true })
  const draft = `${file}.${randomId('draft')}`
  writeFileSync(draft, text, { mode: 0o600, flush: true })
  renameSync(draft, file)
}

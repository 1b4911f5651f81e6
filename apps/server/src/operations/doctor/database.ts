import { accessSync, constants, existsSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import type { Inspection } from '@workbench/store'
import { keyFilesIn } from '../../config/key-files.ts'
import { isPostgres, type Settings } from '../../config/settings.ts'
import { type Finding, fault, note, ok } from './finding.ts'

export function checkDatabaseCanBeMade({ DATABASE_URL: path }: Settings): Finding[] {
  let parent = dirname(path)
  while (!existsSync(parent)) parent = dirname(parent)
  if (statSync(parent).isDirectory() && isWritable(parent)) {
    return [note(`${path} does not exist yet. \`workbench serve\` makes it, and its key.`)]
  }
  return [fault(`${parent} is no directory that this user can write to. Set another DATA_DIR.`)]
}

export async function checkDatabase({ DATABASE_URL: url }: Settings, inspection: Inspection) {
  if (inspection.isNew) return [note('It is empty. `workbench serve` makes its tables.')]
  const findings = isPostgres(url) ? [] : await checkFile(url, inspection)

  const { pending, unknown } = await inspection.migrations()
  if (unknown.length > 0) {
    findings.push(fault(`It is from a newer version (${unknown.join(', ')}). Upgrade workbench.`))
  } else if (pending.length > 0) {
    findings.push(note(`The next start will migrate it (${pending.join(', ')}). Back it up first.`))
  }
  // A PostgreSQL address holds a password, so it is not printed.
  return findings.length > 0
    ? findings
    : [ok(`${isPostgres(url) ? 'PostgreSQL' : url} answers and is up to date.`)]
}

async function checkFile(path: string, inspection: Inspection): Promise<Finding[]> {
  const findings = checkPrivate(path)
  if (!isWritable(path)) findings.push(fault(`This user cannot write to ${path}. Use its owner.`))
  const [damage] = await inspection.corruption()
  if (damage) findings.push(fault(`${path} is damaged (${damage}). Restore a backup.`))
  return findings
}

function checkPrivate(path: string): Finding[] {
  if (process.platform === 'win32' || (statSync(path).mode & 0o077) === 0) return []
  return [note(`Other users may read ${path}. Run chmod 600 on it.`)]
}

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK)
    return true
  } catch {
    return false
  }
}

export async function checkKey(settings: Settings, inspection: Inspection): Promise<Finding[]> {
  const { current, previous, keyless, damaged } = await inspection.openAll()
  const files = settings.ENCRYPTION_KEY ? undefined : keyFilesIn(settings.DATA_DIR)
  const findings = files ? checkPrivate(files.main) : []

  if (keyless > 0) {
    findings.push(fault(`${keyless} values need another key. Add it to ENCRYPTION_KEY_PREVIOUS.`))
  }
  for (const value of damaged) findings.push(fault(`${value} is damaged. Save it again.`))
  if (previous > 0 || (files && existsSync(files.next))) {
    findings.push(note(`A rotation has ${previous} values to go. Run \`workbench rotate-key\`.`))
  }
  return findings.length > 0 ? findings : [ok(`It opens every sealed value (${current}).`)]
}

import { existsSync } from 'node:fs'
import type { Inspection } from '@workbench/store'
import { keyFilesIn } from '../../config/key-storage.ts'
import type { Settings } from '../../config/settings.ts'
import { checkPrivate } from './database.ts'
import { type Finding, fault, note, ok } from './finding.ts'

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

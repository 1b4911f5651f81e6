import { CodedError } from '@workbench/common'

export const MIB = 1024 * 1024
const MAX_SIZE = 5 * MIB
export const MAX_FILES = 1000
export const MAX_PASSWORD_LENGTH = 200

export const invalid = (message: string) => new CodedError('INVALID_JOT', message)
export const tooLarge = (message: string) => new CodedError('JOT_TOO_LARGE', message)

/** Adds files up, and refuses the one that takes a jot past a limit. */
export function createTally() {
  const total = { fileCount: 0, size: 0 }
  return {
    total,
    add(path: string, size: number) {
      total.fileCount++
      total.size += size
      if (total.fileCount > MAX_FILES) {
        throw tooLarge(`"${path}" takes the jot past its limit of 1,000 files.`)
      }
      if (total.size > MAX_SIZE) {
        throw tooLarge(`"${path}" (${size} bytes) takes the jot past its limit of 5 MiB.`)
      }
    },
  }
}

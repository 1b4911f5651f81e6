import { CodedError } from '@workbench/common'
import { readingsOf, segmentsOf } from './decode.ts'

export interface Target {
  integration: string
  /** As it was sent. Empty, or starts with one slash. */
  path: string
  /** As it was sent. Empty, or starts with `?`. */
  query: string
}

const TARGET = /^\/c\/(?<integration>[\w-]+)(?<path>\/[^?]*)?(?<query>\?.*)?$/s

const refuse = (message: string) => new CodedError('INVALID_PATH', message)

function partsOf(raw: string): Target {
  const { integration, path = '', query = '' } = TARGET.exec(escapeBytes(raw))?.groups ?? {}
  if (!integration) throw refuse('Request /c/<integration>/<path>.')
  return { integration, path, query }
}

/** Whatever its path is like, so that a refused one is recorded too. */
export const integrationIn = (raw: string) => partsOf(raw).integration

/** Reads the request target as it came. A URL parser would already have resolved its dots. */
export function parseTarget(raw: string): Target {
  const { integration, path, query } = partsOf(raw)
  if (raw.includes('#')) throw refuse('A request holds no "#". Write it as %23.')
  if (path.includes('\\')) throw refuse('A path holds no backslash. Write it as %5C.')

  for (const reading of readingsOf(path)) {
    if (/\p{Cc}/u.test(reading)) throw refuse('A path holds no control character.')
    if (segmentsOf(reading).some((segment) => /^\.\.?($|[?#])/.test(segment))) {
      throw refuse('A path holds no "." or ".." segment, encoded or not. Write the full path.')
    }
  }
  return { integration, path: path.replace(/^\/+/, '/').replace(/^\/$/, ''), query }
}

/** curl sends text outside ASCII as it is, and Node reads each of those bytes as one character. */
function escapeBytes(raw: string): string {
  return raw.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`)
}

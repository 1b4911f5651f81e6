import type { ExactNumber } from '@workbench/common'
import { ToolError } from './tool-error.ts'

type Segment = string | number | ExactNumber

/** A path whose arguments are encoded. It is a class, so that no JSON argument is mistaken for one. */
export class Path {
  readonly #encoded: string

  constructor(encoded: string) {
    this.#encoded = encoded
  }

  toString(): string {
    return this.#encoded
  }
}

/** Each value becomes exactly one segment, `/` included as `%2F`. A `Path` goes in as it is. */
export function path(literals: TemplateStringsArray, ...values: (Segment | Path)[]): Path {
  const encoded = values.map((value) => (value instanceof Path ? value : encodeSegment(value)))
  return new Path(String.raw({ raw: literals }, ...encoded))
}

/** A file path that keeps its slashes. `/docs/a.md` and `./docs/a.md` both mean `docs/a.md`. */
export function segments(filePath: string): Path {
  const names = filePath.split('/').filter((name) => name !== '' && name !== '.')
  if (names.length === 0) throw refusal(filePath, 'it names no file or folder')
  return new Path(names.map(encodeSegment).join('/'))
}

function encodeSegment(value: Segment): string {
  const text = String(value ?? '')
  if (text.trim() === '') throw refusal(text, 'it is empty')
  // Encoding is not enough: some servers decode %2F first and resolve the dots afterwards.
  if (text.split(/[/\\]/).some((part) => part === '.' || part === '..')) {
    throw refusal(text, '"." and ".." would lead to another resource')
  }
  if (/\p{Surrogate}/u.test(text)) throw refusal(text, 'it is not valid Unicode')
  return encodeURIComponent(text)
}

function refusal(value: string, reason: string): ToolError {
  const shown = JSON.stringify(value.slice(0, 100))
  return new ToolError('INVALID_ARGS', `${shown} cannot be used as an id or path: ${reason}.`)
}

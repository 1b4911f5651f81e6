import type { Readable } from 'node:stream'

/** Not node:readline, which from Node 24 also breaks at U+2028, a character that JSON may hold. */
export async function* linesOf(input: Readable): AsyncGenerator<string> {
  let unfinished = ''
  for await (const chunk of input.setEncoding('utf8')) {
    const lines: string[] = chunk.split('\n')
    lines[0] = unfinished + lines[0]
    unfinished = lines.pop() ?? ''
    yield* lines
  }
  yield unfinished
}

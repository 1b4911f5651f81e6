import { pageOfLog } from '@workbench/plugin-sdk'
import { expect, test } from 'vitest'
import { readLog } from './index.ts'

const format = { clean: (lines) => lines.replace(/^12:00 /gm, ''), errorLine: /^error.*/gm }
const lines = Array.from({ length: 60_000 }, (_, n) => `12:00 ${n % 2000 ? 'ok' : 'error'} 🛒${n}`)
const raw = `${lines.join('\n')}\n${'🛒'.repeat(200_000)}`

function* chunksOf(text, size) {
  const bytes = Buffer.from(text)
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size)
}

test('each page of a streamed log is that of the whole log, however its bytes arrive', async () => {
  const whole = format.clean(raw)
  let cursor: string | undefined
  let size = 4099
  do {
    const page = { limit: 199_999, cursor }
    const streamed = await readLog(chunksOf(raw, size), format, page)
    expect(streamed).toEqual(pageOfLog(whole, format.errorLine, page))
    cursor = streamed.nextCursor
    size *= 3
  } while (cursor)
})

test('an empty log is one empty page', async () => {
  expect(await readLog([], format, { limit: 5 })).toEqual({ errors: [], log: '' })
})

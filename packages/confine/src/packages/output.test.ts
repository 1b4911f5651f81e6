import { expect, onTestFinished, test, vi } from 'vitest'
import { watchOutput } from './output.ts'

test("npm's requests show once a second, and its error keeps only the cause", () => {
  vi.useFakeTimers()
  onTestFinished(() => vi.useRealTimers())
  const shown = []
  const output = watchOutput((line) => shown.push(line), String)
  const request = (name) => `npm http fetch GET 200 https://registry.example/${name} 5ms`
  for (const name of ['a', 'b', 'c']) {
    output.add(request(name))
    vi.advanceTimersByTime(600)
  }
  const cause = "npm error 404  The requested resource 'd@*' could not be found"
  for (const line of ['npm error 404', cause, 'npm error Log files were not written'])
    output.add(line)
  expect([shown, output.end()]).toEqual([[request('a'), request('c'), cause], cause])
})

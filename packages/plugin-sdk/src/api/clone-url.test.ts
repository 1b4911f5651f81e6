import { expect, test } from 'vitest'
import { cloneUrl, isCloneUrl } from './clone-url.ts'

test.each(['team/my app', '/team/my app/', 'team/my app.git'])(
  '%s names one repository',
  (path) => {
    expect(cloneUrl(path)).toEqual({ repositoryPath: 'team/my%20app', push: false })
  },
)

test.each(['', '/', 'team/../other'])('%j is refused', (path) => {
  expect(() => cloneUrl(path)).toThrow(expect.objectContaining({ code: 'INVALID_ARGS' }))
})

test('JSON from a provider cannot pose as the marker', () => {
  const marker = cloneUrl('team/app', { push: true })
  expect(isCloneUrl(marker)).toBe(true)
  expect(isCloneUrl(JSON.parse(JSON.stringify(marker)))).toBe(false)
})

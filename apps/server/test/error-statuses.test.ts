import { readFileSync } from 'node:fs'
import { signIn } from '@workbench/fixtures/session'
import { startWorkbench } from '@workbench/fixtures/workbench'
import { expect, onTestFinished, test } from 'vitest'

const page = readFileSync(new URL('../../../docs/reference.md', import.meta.url), 'utf8')
const ROUTES = [...page.matchAll(/`(GET|POST|PUT|PATCH|DELETE) (\/api\/[^`\s?]+)/g)]
  .map(([, method, path]) => ({ method, path }))
  // The one would end the session, and the others start a browser.
  .filter(({ path }) => !/^\/api\/(session|browser)/.test(path))
const NAMES = ['absent', 'github', 'jots', 'constructor', '%', '%00', 'x'.repeat(3000)]

test('no documented route answers a bad name or body with a 500', async () => {
  const workbench = await startWorkbench()
  onTestFinished(() => workbench.close())
  const session = await signIn(workbench)
  const failed = []
  for (const { method, path } of ROUTES) {
    for (const url of new Set(NAMES.map((name) => path.replaceAll(/:\w+/g, name)))) {
      for (const body of method === 'GET' ? [undefined] : [{}, []]) {
        const { status } = await session.request(method, url, body)
        if (status === 500) failed.push(`${method} ${url.slice(0, 80)} ${JSON.stringify(body)}`)
      }
    }
  }
  expect(ROUTES.length).toBeGreaterThan(50)
  expect(failed).toEqual([])
})

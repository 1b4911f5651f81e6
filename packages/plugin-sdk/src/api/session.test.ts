import { expect, it } from 'vitest'
import { z } from 'zod'
import { runTool, scriptedFetch, testContext } from '../testing/index.ts'
import { csrfToken, sessionEnded, sessionEndOf } from './session.ts'

const PAGE = 'https://wiki.example/edit'
const redirect = (location) => new Response(null, { status: 302, headers: { location } })
const tokenAt = (place, ...replies) =>
  csrfToken(testContext({ fetch: scriptedFetch(...replies).fetch }), PAGE, place)

it("reads a page's token, through a redirect on its own origin", async () => {
  const html = '<meta name="csrf" content="a&amp;b"><input name="tok"><input name="tok" value="c">'
  expect(await tokenAt({ meta: 'csrf' }, redirect('/edit/1'), new Response(html))).toBe('a&b')
  expect(await tokenAt({ field: 'tok' }, new Response(html))).toBe('c')
})

it.each([
  [new Response('<p>'), '/edit has no field "tok" with a value'],
  [new Response('Gone', { status: 404 }), '/edit answered 404'],
  [redirect('https://other.example/'), '/edit answered 302'],
])('says why a page gave no token (%#)', async (reply, message) => {
  await expect(tokenAt({ field: 'tok' }, reply)).rejects.toThrow(message)
})

it('ends a handler with NOT_CONNECTED in a test', async () => {
  const handler = () => sessionEnded({ safeToRepeat: true })
  const thrown = await runTool({ inputSchema: z.object({}), handler }, {}).catch((error) => error)
  expect(thrown.code).toBe('NOT_CONNECTED')
  expect(sessionEndOf(thrown)).toEqual({ safeToRepeat: true })
  expect(sessionEndOf(new Error('Other'))).toBeUndefined()
})

import { defineTool, path, type ToolContext, ToolError } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, BASE_URL } from './api.ts'

// RFC 6265 section 4.1.1. httpbin would put any other value in quotes.
const COOKIE_NAME = /^[\w!#$%&'*+.^`|~-]+$/
const COOKIE_VALUE = /^[!#-+\--:<-[\]-~]*$/

async function readCookies(ctx: ToolContext) {
  const { cookies } = await api(ctx).get<{ cookies: Record<string, string> }>(path`/cookies`)
  return { cookies }
}

export const getCookies = defineTool({
  name: 'httpbin_get_cookies',
  description:
    'Show the cookies that httpbin.org receives from this connection. Use it to check that cookie sign-in works.',
  integration: 'httpbin-cookie',
  effect: 'read',
  keywords: ['session', 'echo'],
  inputSchema: z.object({}),
  handler: readCookies,
})

export const setCookie = defineTool({
  name: 'httpbin_set_cookie',
  description:
    'Have httpbin.org set a cookie, which this connection keeps for later calls. Returns the cookies that the site then receives.',
  integration: 'httpbin-cookie',
  effect: 'write',
  keywords: ['store', 'session', 'value'],
  inputSchema: z.object({
    name: z
      .string()
      .max(100)
      .regex(COOKIE_NAME, 'Use ASCII with no space or separator, such as = ; , / or :.')
      .describe("The cookie's name."),
    value: z
      .string()
      .max(1000)
      .regex(COOKIE_VALUE, 'Use ASCII with no space, comma, semicolon, double quote or backslash.')
      .describe('Its value. Percent-encode anything but plain ASCII.'),
  }),
  async handler(ctx, { name, value }) {
    // Success is a redirect, which a cookie connection does not follow and `api` takes for a failure.
    const { status, body } = await ctx.http(
      `${BASE_URL}/cookies/set?${new URLSearchParams([[name, value]])}`,
    )
    await body?.cancel()
    if (status !== 302) {
      throw new ToolError('UPSTREAM_ERROR', `httpbin answered ${status} and set no cookie.`, {
        details: { status },
      })
    }
    return readCookies(ctx)
  },
})

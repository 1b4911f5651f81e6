import { runRecipe } from '../src/index.ts'

export const PASSWORD = 'hunter2 $& {{cred:user}} "\\'
export const FIELD = '<input id="p" type="password">'
export const FILL = { fill: '#p', value: '{{cred:password}}' }
export const APP = 'https://app.site.test'

/** Reports, from the page's own world, each value that an input gets and each `report(text)`. */
const SPY = `<!doctype html><meta charset="utf-8"><script>
const report = (text) => console.log('seen:' + text)
addEventListener('input', (event) => report(event.composedPath()[0].value), true)
</script>`

/**
 * Serves `pages` (HTML, or `{body, headers, delayMs}`, by URL) to the context under their real
 * origins, which gives https and any host name without a certificate or a resolver.
 */
export async function state(context, pages) {
  const seen = []
  context.on('console', (message) => {
    if (message.text().startsWith('seen:')) seen.push(message.text().slice('seen:'.length))
  })
  await context.route('**', async (route) => {
    const entry = pages[route.request().url().split('?')[0]]
    if (entry === undefined) return route.abort()
    const { body = entry, headers, delayMs = 0 } = entry
    await new Promise((resolve) => setTimeout(resolve, delayMs))
    await route.fulfill({ contentType: 'text/html', headers, body: SPY + body })
  })
  await context.addCookies([{ name: 'visitor', value: '1', url: APP }])
  const page = await context.newPage()
  await page.goto(Object.keys(pages)[0])

  /** Runs the steps on the first of `pages`. It succeeds once they are done. */
  const run = (steps, { auth = {}, recipe = {}, ...options } = {}) =>
    runRecipe({
      context,
      page,
      credentials: { cred: () => PASSWORD, totp: () => '123456' },
      isAlive: async () => true,
      auth: {
        type: 'cookie',
        loginUrl: `${APP}/`,
        targetDomain: 'app.site.test',
        session: { dead: { status: [401] } },
        reconnect: {
          credentials: [{ key: 'password', label: 'Password', secret: true }],
          steps,
          ...recipe,
        },
        ...auth,
      },
      ...options,
    })
  return { page, seen, run }
}

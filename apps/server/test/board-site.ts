import { startService } from '@workbench/fixtures/http'

export const SESSION = 'k3J9xQ7mPz2LwV8nRt5YbC4d'
const CSRF = 'Hq6Zr1Tg8Wn3Xc5Vb7Nm9Ks2'
export const COOKIES = { text: `sid=${SESSION}; guard=${CSRF}` }

const PAGE = `<!doctype html><title>Board</title>
<form><input aria-label="Card text" autofocus></form>
<script>
  document.forms[0].onsubmit = async (event) => {
    event.preventDefault()
    const headers = { 'content-type': 'application/json', 'x-guard': /guard=(\\w+)/.exec(document.cookie)[1] }
    const body = JSON.stringify({ text: document.querySelector('input').value })
    await fetch('/boards/17/cards', { method: 'POST', headers, body })
    document.title = 'Saved'
  }
</script>`

/** A site whose page posts a card, with a CSRF token that it copies from a cookie. */
export async function startBoard() {
  const cards = []
  const service = await startService(({ method, url, headers, body }, response) => {
    if (!headers.cookie?.includes(SESSION)) return response.writeHead(401).end()
    if (method === 'GET') return response.setHeader('content-type', 'text/html').end(PAGE)
    if (headers['x-guard'] !== CSRF) return response.writeHead(403).end()
    return { id: cards.push({ url, ...JSON.parse(body) }) }
  })
  return { ...service, cards }
}

/** That job, as a browser saves it. */
export function harOf(origin) {
  const json = { name: 'Content-Type', value: 'application/json' }
  const request = {
    method: 'POST',
    url: `${origin}/boards/17/cards`,
    headers: [json, { name: 'Cookie', value: COOKIES.text }, { name: 'X-Guard', value: CSRF }],
    postData: { mimeType: json.value, text: '{"text":"Buy some milk"}' },
  }
  const response = {
    status: 200,
    headers: [json],
    content: { mimeType: json.value, text: '{"id":1}' },
  }
  const startedDateTime = '2026-01-01T10:00:00.000Z'
  return {
    log: {
      version: '1.2',
      entries: [{ startedDateTime, _resourceType: 'fetch', request, response }],
    },
  }
}

/** A tool's recorded arguments, with `changes` in place of some of their values. */
export const argsOf = (tool, changes) =>
  Object.fromEntries(tool.arguments.map(({ name, example }) => [name, changes[example] ?? example]))

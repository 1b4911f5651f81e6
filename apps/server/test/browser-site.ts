import { startService } from '@workbench/fixtures/http'
import { serveAgentPages } from './browser-pages.ts'

const DATABASE = `<script>
  const asked = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)))
  async function notes() {
    const opening = indexedDB.open('site')
    opening.onupgradeneeded = () => opening.result.createObjectStore('notes')
    return (await asked(opening)).transaction('notes', 'readwrite').objectStore('notes')
  }
  async function remember(value) {
    localStorage.note = value
    await asked((await notes()).put(value, 'note'))
    await fetch('/cookie?note=' + value)
  }
  const recall = async () => ({
    cookie: await (await fetch('/cookie')).text(),
    local: localStorage.note ?? null,
    indexed: (await asked((await notes()).get('note'))) ?? null,
  })
</script>`

const PAGES = {
  '/': '<title>Home</title><h1>Welcome</h1><a href="/form">Order</a>',
  '/form': `<title>Form</title><form action="/sent" method="post">
    <input name="who" aria-label="Name" style="position:fixed;left:100px;top:100px;width:200px;height:40px">
    <select name="size" aria-label="Size"><option value="s">Small<option value="l">Large</select>
    <button>Send</button></form>`,
  '/sent': '<title>Sent</title>Thank you',
  '/passwords': `<table><tr><td>Secret<td><input type="password" aria-label="Password"></table>
    <label><input type="checkbox">PIN <input type="password" value="4711"></label>
    <input aria-label="User" value="plain-value"><iframe src="/framed"></iframe>`,
  '/framed': '<input type="password" value="in: the frame">',
  '/long': `<body style="margin:0"><p>${'word '.repeat(14_000)}end</p><button>Last</button>`,
  '/corner': `<body style="height:5000px"><button onclick="document.title='Hit'"
    style="position:fixed;left:1200px;top:740px;width:40px;height:40px">Corner</button>`,
  '/dialogs': `<button onclick="document.title=confirm('Sure?')">Confirm</button>
    <button onclick="document.title=prompt('Name?')">Prompt</button><script>alert('Hello')</script>`,
  '/unsaved': `<title>Draft</title><a href="/" style="position:fixed;right:0">Away</a><button>Edit</button>
    <script>onbeforeunload = (event) => event.preventDefault()</script>`,
  '/opener': `<title>Opener</title><button style="position:fixed;inset:0;width:100%;height:100%"
    onclick="open('/popup', '', 'width=400,height=300'); this.onclick = null">Open</button>`,
  '/popup': `<title>Popup</title><button style="position:fixed;right:0;bottom:0;width:99px;height:99px"
    onclick="window.close()">Done</button>`,
  '/restless': `<script>onpagehide = () => { for (const end = Date.now() + 200; Date.now() < end; ); }
    onload = () => location.reload()</script>`,
  '/storage': DATABASE,
}

/** A small site on loopback. `/link?to=` links to an address, and `/redirect?to=` leads there. */
export const startSite = () =>
  startService(({ url, headers }, response) => {
    const { pathname, searchParams } = new URL(url, 'http://site')
    const to = searchParams.get('to')
    response.setHeader('content-type', 'text/html; charset=utf-8')
    if (serveAgentPages({ pathname, searchParams }, response)) return undefined
    if (pathname === '/strict') response.setHeader('content-security-policy', "default-src 'none'")
    if (pathname === '/drop') return response.destroy()
    if (pathname === '/hang') return undefined
    if (pathname === '/redirect') return response.writeHead(302, { location: to }).end()
    if (pathname === '/link') {
      return response.end(`<a href="${to}">Here</a> <a href="${to}" target="_blank">There</a>`)
    }
    if (pathname === '/cookie') {
      const note = searchParams.get('note')
      if (note) response.setHeader('set-cookie', `note=${note}; HttpOnly`)
      return response.end(headers.cookie ?? '')
    }
    response.statusCode = pathname in PAGES ? 200 : 404
    return response.end(PAGES[pathname] ?? 'No such page')
  })

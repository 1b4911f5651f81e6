import type { Context } from 'hono'
import { html, raw } from 'hono/html'
import type { ContentfulStatusCode } from 'hono/utils/http-status'

// These pages are for people who may have no account, so they need nothing of the portal's.
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"

const STYLE = `
:root { color-scheme: light dark; --ink: light-dark(#18181b, #ededef); --canvas: light-dark(#fafafa, #0d0e10) }
* { box-sizing: border-box; margin: 0 }
body { padding: 18vh 1rem 1rem; background: var(--canvas); color: var(--ink); font: 0.875rem/1.5 system-ui, sans-serif }
main { max-width: 24rem; margin: auto; padding: 1.75rem; border: 1px solid light-dark(#e6e6e9, #27282d); border-radius: 1rem; background: light-dark(#fff, #16171a); overflow-wrap: anywhere }
h1 { margin-bottom: 0.25rem; font-size: 1.125rem; font-weight: 600 }
p { color: light-dark(#62636c, #a0a2ab) }
form { display: grid; gap: 0.375rem; margin-top: 1.25rem }
label, button { font-weight: 500 }
input, button { width: 100%; height: 2.25rem; padding: 0 0.625rem; border-radius: 0.5rem; font-family: inherit }
input { border: 1px solid light-dark(#d2d2d8, #3b3d44); background: none; font-size: 1rem }
button { margin-top: 0.625rem; border: 0; background: var(--ink); color: var(--canvas); font-size: inherit; cursor: pointer }
:focus-visible { outline: 2px solid light-dark(#4f52d9, #a0a3ff); outline-offset: 1px }
[role=alert] { color: light-dark(#b9232a, #ff9592) }`

function page(c: Context, status: ContentfulStatusCode, title: string, content: unknown) {
  const document = html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${raw(STYLE)}</style>
<main><h1>${title}</h1>${content}</main>
</html>`
  return c.html(document, status, { 'content-security-policy': POLICY })
}

export const unlockPage = (c: Context, name: string, status: 401 | 429, problem?: string) =>
  page(
    c,
    status,
    name,
    html`<p>This page needs a password. Ask whoever sent you the link.</p>
<form method="post">
<label for="password">Password</label>
<input id="password" name="password" type="password" autocomplete="current-password" required autofocus>
${problem && html`<p role="alert">${problem}</p>`}
<button>Open</button>
</form>`,
  )

export const noJotPage = (c: Context) =>
  page(
    c,
    404,
    'Page not found',
    html`<p>This page does not exist, or is private. Check the address, or ask whoever sent it.</p>`,
  )

export const noFilePage = (c: Context, path: string) =>
  page(c, 404, 'No such file', html`<p>This jot has no file “${path}”. Check the address.</p>`)

import { createHash } from 'node:crypto'
import type { Context } from 'hono'
import { html, raw } from 'hono/html'
import { SANDBOX, withoutSandbox } from './headers.ts'
import { HIDE_PASS_SCRIPT } from './hide-pass.ts'
import type { Address } from './request.ts'

// A sandboxed page asks for its files without cookies, so its address must hold a pass. To keep
// that out of the address bar, the page runs in a frame, inside a shell at the plain address.

/** Runs in the shell. It has the portal's origin, so it takes from the frame only text to show. */
const SHELL_SCRIPT = `
const frame = document.querySelector('iframe')
const { src, root } = frame.dataset
const withPass = () => src + location.href.slice(location.origin.length + root.length)
frame.src = withPass()
frame.addEventListener('load', () => frame.contentWindow.focus())
addEventListener('hashchange', () => frame.contentWindow.location.replace(withPass()))
addEventListener('message', ({ source, data }) => {
  if (source !== frame.contentWindow || !data?.workbenchJot) return
  const { address, title, height, needsPass } = data.workbenchJot
  const { href } = new URL(address, location.href)
  if (!href.startsWith(location.origin + root)) return
  if (href !== location.href) history.replaceState(null, '', href)
  document.title = title || frame.title
  frame.style.setProperty('--printed', Number(height) + 'px')
  if (needsPass) location.reload()
})`

/**
 * Runs first in each framed page, and makes the frame behave as a tab would. A file that is no page
 * has no such script to hide the pass, so a link to one leaves the frame.
 */
const PAGE_SCRIPT = String.raw`(() => {
const { needsPass } = document.currentScript.dataset
document.currentScript.remove()
const root = location.pathname.match(/^\/j\/[^/]+\/(~[\w-]{43}\/)?/)
const plain = (text = location.href) => text.replaceAll(root[1] ?? '', '')
if (top === self) return location.replace(plain())
${HIDE_PASS_SCRIPT}
if (parent !== top) return
const report = () => {
  const height = document.documentElement.scrollHeight
  const workbenchJot = { address: plain(), title: document.title, height, needsPass }
  parent.postMessage({ workbenchJot }, location.origin)
}
for (const type of ['pageshow', 'hashchange', 'popstate']) addEventListener(type, report)
for (const name of ['pushState', 'replaceState']) {
  const change = history[name].bind(history)
  history[name] = (...args) => { change(...args); report() }
}
new ResizeObserver(report).observe(document.documentElement)
new MutationObserver(report).observe(document.head, { childList: true, subtree: true })
const leave = (element, url) => {
  const isFile = /^[^?#]*\.(?!html?\b)\w+([?#]|$)/i.test(url)
  const isOutside = /^https?:/.test(url) && (isFile || !url.startsWith(location.origin + root[0]))
  const target = element.target || document.querySelector('base[target]')?.target || '_self'
  if (isOutside && target === '_self') element.target = '_top'
}
addEventListener('click', (event) => {
  const link = event.composedPath().find(isLink)
  if (link) leave(link, link.href)
}, true)
addEventListener('click', (event) => {
  const link = event.composedPath().find(isLink)
  if (link?.target === '_top' && !event.defaultPrevented) hideForNow([link])
})
addEventListener('submit', ({ target }) => leave(target, target.action), true)
})()`

const SHELL_POLICY = [
  "default-src 'none'",
  `script-src 'sha256-${createHash('sha256').update(SHELL_SCRIPT).digest('base64')}'`,
  "style-src 'unsafe-inline'",
  'frame-src * blob: data: mailto: tel:',
  "frame-ancestors 'none'",
].join('; ')

const SHELL_STYLE = `
html, body { height: 100%; margin: 0 }
iframe { display: block; width: 100%; height: 100%; border: 0 }
@media print { iframe { height: var(--printed, 100%) } }`

export function shellPage(c: Context, { name }: Address, pass: string) {
  withoutSandbox(c)
  const page = html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${name}</title>
<style>${raw(SHELL_STYLE)}</style>
<iframe title="${name}" data-root="/j/${name}/" data-src="/j/${name}/~${pass}/" sandbox="${SANDBOX}" allow="fullscreen *; clipboard-write *; autoplay *"></iframe>
<script>${raw(SHELL_SCRIPT)}</script>
</html>`
  return c.html(page, 200, { 'content-security-policy': SHELL_POLICY })
}

/** For a frame whose pass has ended. It has the shell load again, which gets a new one. */
export const needsPassPage = (c: Context) =>
  c.html(
    html`<!doctype html>
<script data-needs-pass="true">${raw(PAGE_SCRIPT)}</script>
<p>Open this page in a tab of its own.</p>`,
    401,
  )

/** A byte order mark and the doctype, which work only if no element comes before them. */
const PROLOGUE = /^(\xef\xbb\xbf)?((\s|<!--((?!-->).)*-->|<\?[^>]*>)*<!doctype[^>]*>)?/is
const PROLOGUE_BYTES = 8192

export function withPageScript(page: Uint8Array): Uint8Array {
  const start = Buffer.from(page.subarray(0, PROLOGUE_BYTES)).toString('latin1')
  // The script's bytes would garble a page in UTF-16.
  if (/^(\xff\xfe|\xfe\xff)/.test(start)) return page
  const at = PROLOGUE.exec(start)?.[0].length
  const script = Buffer.from(`<script>${PAGE_SCRIPT}</script>`)
  return Buffer.concat([page.subarray(0, at), script, page.subarray(at)])
}

import { randomBytes } from 'node:crypto'
import { startService } from '@workbench/fixtures/http'
import { pluginFiles } from '@workbench/fixtures/login-site/plugin'
import { cookieOf } from '@workbench/fixtures/login-site/routing'

const FORM =
  '<form method="post"><input name="user"><input type="password"><button>Log in</button></form>'
const LOGIN = { goto: 'loginUrl' }

/** The manifests that a desk can be connected by. */
const PROBE = { path: '/api/me', alive: [200] }
const DEAD = { status: [302, 403] }
export const SESSIONS = {
  probed: { probe: PROBE, dead: DEAD },
  named: { probe: { ...PROBE, identity: '"user":"(\\w+)"' }, dead: DEAD },
  unprobed: { dead: DEAD },
  public: { probe: { path: '/about', alive: [200] }, dead: DEAD },
}
export const BY_FORM = {
  credentials: [{ key: 'user', label: 'User' }],
  steps: [LOGIN, { fill: '[name=user]', value: '{{cred:user}}' }, { press: 'Enter' }],
}
export const BY_MEMORY = { steps: [LOGIN, { waitUrl: '/home', timeoutMs: 1500 }] }

/**
 * A site with many users, which gives visitors a cookie too and remembers a browser's last user.
 * Its login page signs in `desk.atKeyboard`, if set, in place of a person who types.
 */
export async function startDesk(host, session, reconnect) {
  const users = new Map()
  function openSession(user = 'ann') {
    const id = randomBytes(16).toString('hex')
    users.set(id, user)
    return `session=${id}`
  }

  const service = await startService((request, response) => {
    const { method, url, body } = request
    const user = users.get(cookieOf(request, 'session'))
    const page = (html) => response.setHeader('content-type', 'text/html').end(html)
    const redirect = (location) => response.writeHead(302, { location }).end()
    const set = (...cookies) =>
      response.setHeader(
        'set-cookie',
        cookies.map((it) => `${it}; Path=/; HttpOnly`),
      )

    if (desk.isClosed || (desk.isDown && url === '/api/me')) return response.writeHead(503).end()
    if (url === '/about') return page('About')
    if (url.startsWith('/login')) {
      const typed = new URLSearchParams(body || url.split('?')[1]).get('user')
      const name = typed || desk.atKeyboard || user || cookieOf(request, 'remember')
      if (name) set(openSession(name), `remember=${name}`)
      else set('session=visitor')
      return name ? redirect('/home') : page(FORM)
    }
    if (!user) return redirect('/login')
    if (method !== 'POST') return url === '/api/admin' ? redirect('/login') : { user }

    if (body === 'no token') {
      users.delete(cookieOf(request, 'session'))
      set(openSession(user))
      return response.writeHead(403).end('Bad CSRF token')
    }
    desk.writes.push(`${user}: ${body}`)
    if (body === 'and log out') users.clear()
    return redirect('/home')
  }, host)

  const loginUrl = `${service.url}/login`
  const auth = { type: 'cookie', loginUrl, targetDomain: host, session, reconnect }
  const desk = {
    ...service,
    writes: [],
    openSession,
    endSession: (cookie) => users.delete(cookie.split('=')[1]),
    endSessions: () => users.clear(),
    pluginFiles(name) {
      const manifest = { name, version: '1.0.0', auth, proxy: { baseUrl: service.url } }
      return {
        ...pluginFiles(name, auth, service.url),
        [`${name}/manifest.ts`]: `export default ${JSON.stringify(manifest)}`,
      }
    },
  }
  return desk
}

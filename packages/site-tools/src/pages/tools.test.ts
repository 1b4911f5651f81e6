import { once } from 'node:events'
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { stringifyJson } from '@workbench/plugin-sdk'
import { memoryFiles, runTool } from '@workbench/plugin-sdk/testing'
import { afterAll, beforeEach, describe, expect, test } from 'vitest'
import { siteTools } from '../index.ts'

let routes, seen
async function listen() {
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request
    seen.push({ method, url, headers, body: await buffer(request) })
    const [status, head, body] = routes[url.split('?')[0]] ?? [
      200,
      { 'content-type': 'text/plain' },
      'ok',
    ]
    response.writeHead(status, head).end(body)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  afterAll(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${server.address().port}`
}
const [origin, other] = [await listen(), await listen()]
beforeEach(() => {
  routes = {}
  seen = []
})

const files = memoryFiles()
const toolsFor = (origins) =>
  siteTools({ name: 'desk', title: 'Desk', origins }).map(
    (tool) => (args, options) => runTool(tool, args, { fetch, files, ...options }),
  )
const [get, send] = toolsFor([origin])
const html = (body, status = 200, charset = 'utf-8') => [
  status,
  { 'content-type': `text/html; charset=${charset}` },
  body,
]
const to = (location, status = 302) => [status, { location }]
const requests = () => seen.map((it) => `${it.method} ${it.url}`)
const refusal = (message) => ({ code: 'INVALID_ARGS', message: expect.stringMatching(message) })

async function formsOn(page, charset) {
  routes['/page'] = html(page, 200, charset)
  const { markdown } = await get({ path: '/page' })
  return [...markdown.matchAll(/\{form (\w+)/g)].map(([, id]) => id)
}

describe('get', () => {
  test('gives JSON as it is, text as text, and a download as a file', async () => {
    const json = '{"id":12345678901234567890,"a":[]}'
    routes['/json'] = [200, { 'content-type': 'application/json' }, json]
    routes['/old'] = [200, { 'content-type': 'text/csv; charset=iso-8859-1' }, Buffer.from([0xe9])]
    routes['/zip'] = [
      200,
      { 'content-disposition': 'attachment; filename="a.zip"' },
      Buffer.from([0, 1]),
    ]
    expect(stringifyJson(await get({ path: '/json?a=1', query: { q: 'é &', n: [1, 2] } }))).toBe(
      json,
    )
    expect(seen[0].url).toBe('/json?a=1&q=%C3%A9+%26&n=1&n=2')
    expect(await get({ path: '/old' })).toMatchObject({ content: 'é' })
    const saved = await get({ path: '/zip' })
    expect([saved.name, [...files.bytes(saved)]]).toEqual(['a.zip', [0, 1]])
  })

  test('saves a page as its Markdown, so a file holds no hidden value either', async () => {
    routes['/'] = html('<h1>A</h1><input type=hidden value=X>')
    expect(String(files.bytes(await get({}, { asFile: true })))).toBe('# A')
  })

  test('follows redirects within the site, and reports one that leaves', async () => {
    Object.assign(routes, { '/a': to('/b'), '/b': to(`${other}/c`), '/loop': to('/loop') })
    expect(await get({ path: '/a' })).toMatchObject({ path: '/b', redirect: `${other}/c` })
    expect(requests()).toEqual(['GET /a', 'GET /b'])
    expect(await toolsFor([origin, other])[0]({ path: '/a' })).toMatchObject({
      path: `${other}/c`,
      content: 'ok',
    })
    await expect(get({ path: '/loop' })).rejects.toThrow('more than 10 times')
  })

  test.each([
    [
      html('<title>Oops</title><nav>Menu</nav><main><h1>No <a href=/x>such</a> page', 404),
      'Desk answered 404: Oops: No such page',
    ],
    [html('<p>Menu<div class="alert">Name is taken', 422), 'Desk answered 422: Name is taken'],
    [[403, { 'content-type': 'application/json' }, '{"message":"No."}'], 'Desk answered 403: No.'],
    [[500, { 'content-type': 'image/png' }, 'x'], 'Desk answered 500.'],
  ])('gives a failure a code and a short reason: %#', async (reply, message) => {
    routes['/'] = reply
    await expect(get({})).rejects.toMatchObject({
      code: 'UPSTREAM_ERROR',
      message,
      details: { status: reply[0] },
    })
  })

  test.each([
    '/logout',
    '/users/sign_out/',
    '/Log%4Fut.php',
    '/?do=logout',
    '/?logout',
    '/w/Special:UserLogout',
    '/a?_method=DELETE',
    '/a?del=1&csrf_token=x',
    '/links/delete?id=3&token=b24c2d08',
    '/?_action=purge&_token=b24c2d08',
    '/?task=trash&0123456789abcdef0123456789abcdef=1',
  ])('leaves %s to send', async (path) => {
    await expect(get({ path })).rejects.toMatchObject(refusal('desk__send'))
    expect(seen).toEqual([])
    await send({ path, method: 'GET' })
    expect(requests()).toEqual([`GET ${path}`])
  })

  test.each(['/a?pageToken=b24c2d08', '/a?next_token=b24c2d08'])('reads on at %s', async (path) => {
    await get({ path })
    expect(requests()).toEqual([`GET ${path}`])
  })

  test('reads about a logout, and follows no redirect to one', async () => {
    routes['/a'] = to('/logout')
    for (const path of ['/search?q=logout', '/src/logout.go', '/a']) await get({ path })
    expect(requests()).toEqual(['GET /search?q=logout', 'GET /src/logout.go', 'GET /a'])
  })

  test('submits a GET form, and no other', async () => {
    const [search, post] = await formsOn(
      '<form action=/find><input type=hidden name=in value=all><input name=q></form><form method=post></form>',
    )
    await get({ path: '/page', form: search, query: { q: 'a b' } })
    expect(seen.at(-1).url).toBe('/find?in=all&q=a+b')
    await expect(get({ path: '/page', form: post })).rejects.toMatchObject(refusal('is a POST'))
    expect(seen.every((it) => it.method === 'GET')).toBe(true)
  })
})

describe('both tools', () => {
  const [host, otherHost] = [new URL(origin).host, new URL(other).host]

  test.each([
    ['//host', `//${otherHost}/`],
    ['a backslash', `/\\${otherHost}/`],
    ['a tab', `/\t/${otherHost}/`],
    ['another port', `${other}/`],
    ['a host as the user', `http://${host}@${otherHost}/`],
    ['a user', `http://ada:pw@${host}/`],
    ['another scheme', `blob:${origin}/a`],
  ])('refuse %s', async (_, path) => {
    for (const tool of [get, send])
      await expect(tool({ path })).rejects.toMatchObject(refusal('Nothing was sent'))
    expect(seen).toEqual([])
  })

  test('set only harmless headers', async () => {
    for (const name of [
      'Cookie',
      'authorization',
      'Host',
      'X-HTTP-Method-Override',
      'X-Forwarded-User',
      'Origin',
    ]) {
      for (const tool of [get, send])
        await expect(tool({ path: '/', headers: { [name]: 'x' } })).rejects.toMatchObject(
          refusal(name),
        )
    }
    expect(seen).toEqual([])
    await get({ headers: { Accept: 'text/csv', 'App-API-Version': 'v2' } })
    expect(seen[0].headers).toMatchObject({ accept: 'text/csv', 'app-api-version': 'v2' })
  })
})

describe('send', () => {
  const FORM = (token) => `<form method=post action="save?id=1">
    <input type=hidden name=csrf value=${token}><input name=title value=Old><input name=off value=1 disabled>
    <textarea name=text>\na &lt; b\nc</textarea>
    <input type=hidden name=pin value=0><input type=checkbox name=pin value=1 checked>
    <select name=tag><option value=1>Bug<option value=2>Idea</select>
    <button name=do value=delete>Delete</button><button>Save</button></form>`

  test("keeps a form's fresh token and its defaults, and says where it ended", async () => {
    const [form] = await formsOn(FORM('first'))
    routes['/page'] = html(FORM('second'))
    routes['/save'] = to('/done', 303)
    routes['/done'] = html('<title>Done</title><nav>Menu</nav><main><p role=alert>Saved.<p>New')
    const result = await send({
      path: '/page',
      form,
      button: 'save',
      fields: { title: 'é', pin: false, tag: 'Idea' },
    })
    expect(result).toEqual({
      status: 200,
      path: '/done',
      title: 'Done',
      notices: ['Saved.'],
      markdown: 'Saved.\n\nNew',
      redirected: true,
    })
    const post = seen.at(-2)
    expect(post).toMatchObject({
      url: '/save?id=1',
      headers: { origin, referer: `${origin}/page` },
    })
    expect(String(post.body)).toBe('csrf=second&title=%C3%A9&text=a+%3C+b%0D%0Ac&pin=0&tag=2')
    await send({ path: '/page', form, button: 'Delete' })
    expect(String(seen.at(-2).body)).toMatch(/&pin=0&pin=1&tag=1&do=delete$/)
  })

  test.each([
    [{ fields: { titel: 'a' } }, 'no field "titel".*title'],
    [{ fields: { tag: 'Task' } }, 'no choice "Task".*Bug'],
    [{ fields: { title: { $file: 'file-1' } } }, 'takes no file'],
    [{ button: undefined }, 'which button.*Delete.*Save'],
    [{ form: 'fgone' }, 'no form "fgone".*POST /save'],
    [{ json: {} }, 'only one of'],
  ])('refuses %j, and posts nothing', async (args, why) => {
    const [form] = await formsOn(FORM('t'))
    await expect(send({ path: '/page', form, button: 'Save', ...args })).rejects.toMatchObject(
      refusal(why),
    )
    expect(seen.every((it) => it.method === 'GET')).toBe(true)
  })

  test('goes on through a page that asks to confirm, with its hidden fields', async () => {
    const [form] = await formsOn(FORM('t'))
    routes['/save'] = html(`<p>${'Sure? '.repeat(500)}<form method=post action=/confirm>
      <input type=hidden name=ticket value=t9><input name=why><button name=yes>Yes</button><button>No</button></form>`)
    const first = { path: '/page', form, button: 'Delete' }
    const { forms, markdown } = await send(first)
    expect(markdown).toContain('{button Yes}')
    expect(forms).toEqual([{ form: expect.any(String), fields: ['why'], buttons: ['Yes', 'No'] }])

    const step = { form: forms[0].form, fields: { why: 'old' }, button: 'Yes' }
    seen = []
    expect(await send({ ...first, next: [step] })).toMatchObject({ path: '/confirm' })
    expect(requests()).toEqual(['GET /page', 'POST /save?id=1', 'POST /confirm'])
    expect(String(seen.at(-1).body)).toBe('ticket=t9&why=old&yes=')
    await expect(send({ ...first, next: [{ form: 'fgone' }] })).rejects.toThrow(
      'Step 1 was sent, but not the next. The page has no form "fgone" now.',
    )
  })

  test("finds a row's form after the list has changed", async () => {
    const list = (...ids) =>
      ids
        .map(
          (id) =>
            `<form method=post action=/delete><input type=hidden name=csrf value=${Math.random()}><input type=hidden name=id value=${id}></form>`,
        )
        .join('')
    const [one, two] = await formsOn(list(1, 2, 3))
    routes['/page'] = html(list(5, 4, 2, 3))
    await send({ path: '/page', form: two })
    expect(String(seen.at(-1).body)).toMatch(/&id=2$/)
    await expect(send({ path: '/page', form: one })).rejects.toMatchObject(refusal('no form'))
  })

  test('sends no form to another site', async () => {
    const [form] = await formsOn(
      `<form method=post><button formaction="${other}/x">Go</button></form>`,
    )
    await expect(send({ path: '/page', form })).rejects.toMatchObject(refusal('outside Desk'))
    await toolsFor([origin, other])[1]({ path: '/page', form })
    expect(requests().filter((it) => it.startsWith('POST'))).toEqual(['POST /x'])
  })

  test("sends a form in its page's charset, and with its files", async () => {
    const fields = '<input name=t><input type=file name=f><input type=file name=none>'
    const [plain, multi] = await formsOn(
      `<form method=post><input name=t></form><form method=post enctype=multipart/form-data>${fields}</form>`,
      'windows-1251',
    )
    await send({ path: '/page', form: plain, fields: { t: 'Мир 日' } })
    expect(String(seen.at(-1).body)).toBe('t=%CC%E8%F0+%26%2326085%3B')
    await send({
      path: '/page',
      form: multi,
      fields: { t: 'Я +', f: await files.add({ name: 'a.txt', body: 'hello' }) },
    })
    expect(seen.at(-1).body.toString('latin1')).toMatch(
      /"t"\r\n.*\r\n\r\n\xdf \+\r\n.*"f"; filename="a.txt".*hello.*"none"; filename=""/s,
    )
  })

  test.each([
    [{ method: 'PUT', json: { a: 1 } }, 'application/json', '{"a":1}'],
    [{ body: '<a/>', headers: { 'Content-Type': 'text/xml' } }, 'text/xml', '<a/>'],
    [{ fields: { a: [1, 'b'] } }, 'application/x-www-form-urlencoded', 'a=1&a=b'],
  ])('sends %j', async (args, type, body) => {
    expect(await send({ path: '/x', ...args })).toMatchObject({ status: 200, content: 'ok' })
    expect([seen[0].method, seen[0].headers['content-type'], String(seen[0].body)]).toEqual([
      args.method ?? 'POST',
      type,
      body,
    ])
  })

  test('repeats a write only after a 307 or 308, and a failed page after it is no error', async () => {
    Object.assign(routes, { '/a': to('/b', 307), '/b': to('/list'), '/list': html('Gone', 404) })
    expect(await send({ path: '/a', method: 'DELETE' })).toMatchObject({
      status: 302,
      note: expect.stringMatching(/was accepted.*404/),
    })
    expect(requests()).toEqual(['DELETE /a', 'DELETE /b', 'GET /list'])
    await expect(send({ path: '/list' })).rejects.toMatchObject({ code: 'UPSTREAM_ERROR' })
  })
})

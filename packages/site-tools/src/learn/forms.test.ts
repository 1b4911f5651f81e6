import { randomBytes } from 'node:crypto'
import { CodedError } from '@workbench/common'
import { describe, expect, it } from 'vitest'
import { form, page, redirect, startSite } from '../../test/recorded.ts'

const token = () => randomBytes(32).toString('base64')

/** A site in the manner of Rails, on which a person has changed ticket 7's title and notes. */
async function editedTicket() {
  const state = { token: token(), refusals: 0 }
  const tickets = {
    7: { title: 'Old', notes: '', owner: 'ada', isUrgent: false, lock: 3 },
    8: { title: 'Other', notes: '', owner: 'grace', isUrgent: true, lock: 11 },
  }
  const formOf = (id, error = '') =>
    page(`<title>Edit</title><form action="/search"><input name="q"></form>${error}
      <form method="post" action="/tickets/${id}"><input type="hidden" name="_method" value="patch">
      <input type="hidden" name="authenticity_token" value="${state.token}">
      <input type="hidden" name="ticket[lock]" value="${tickets[id].lock}">
      <label>Betreff <input name="ticket[title]" value="${tickets[id].title}"></label>
      <textarea name="ticket[notes]"></textarea><input name="ticket[owner]" value="${tickets[id].owner}">
      <input type="checkbox" name="ticket[urgent]" value="1" ${tickets[id].isUrgent ? 'checked' : ''}>
      <input type="submit" name="commit" value="Speichern"></form>`)
  const site = await startSite(({ method, url, body }) => {
    const id = url.pathname.split('/')[2]
    if (!tickets[id]) return page('<title>No such ticket</title>', 404)
    if (method === 'GET') return formOf(id)
    const sent = Object.fromEntries(new URLSearchParams(body))
    if (
      sent.authenticity_token !== state.token ||
      sent['ticket[lock]'] !== String(tickets[id].lock)
    ) {
      state.refusals++
      return page('<title>Rejected</title>', 422)
    }
    const title = sent['ticket[title]']
    if (!title) return formOf(id, '<p class="error">Title is missing</p>')
    if (title === 'home') return redirect('/')
    if (title === 'login') return redirect('/users/sign_in')
    if (title === 'json') return { fine: true }
    const [notes, owner, isUrgent] = [
      sent['ticket[notes]'],
      sent['ticket[owner]'],
      'ticket[urgent]' in sent,
    ]
    tickets[id] = { title, notes, owner, isUrgent, lock: tickets[id].lock + 1 }
    return redirect(`/tickets/${id}`)
  })
  await site.open('/tickets/7/edit')
  site.type('Printer on fire')
  site.type('One\nTwo')
  const fields = { title: 'Printer on fire', notes: 'One\r\nTwo', owner: 'ada', lock: '3' }
  const named = Object.entries(fields).map(([name, it]) => [`ticket[${name}]`, it])
  const hidden = Object.entries({ _method: 'patch', authenticity_token: state.token })
  await site.open('/tickets/7', form([...hidden, ...named, ['commit', 'Speichern']]))
  await site.open('/tickets/7')
  state.token = token()
  return { site, state, tickets }
}

describe('a form', () => {
  it.each([false, true])('is sent as it stands in a later session (HAR: %s)', async (asHar) => {
    const { site, tickets } = await editedTicket()
    const { tools, tool, offered, call } = await site.learn({ asHar })
    expect(tools).toHaveLength(1)
    expect(tool).toMatchObject({
      name: 'update_ticket',
      effect: 'write',
      path: '/tickets/{ticket_id}',
    })
    expect(offered).toEqual(['ticket_id', 'title', 'notes'])
    expect(tool.arguments[1]).toEqual({
      name: 'title',
      description: 'Betreff',
      example: 'Printer on fire',
    })

    const title = 'a&_method=delete ü'
    const result = await call({ ticket_id: 8, title, notes: 'x\ny' })
    expect(result).toEqual({ status: 302, location: `${site.url}/tickets/8` })
    expect(tickets[8]).toEqual({ title, notes: 'x\r\ny', owner: 'grace', isUrgent: true, lock: 12 })
    expect(new URLSearchParams(site.last().body).getAll('_method')).toEqual(['patch'])
    expect(site.last().headers.referer).toBe(`${site.url}/tickets/8/edit`)
  })

  it.each([
    [{ title: '' }, /showed the form again.*Title is missing/, 1],
    [{ title: 'home' }, /did not answer as it did.*redirected/, 1],
    [{ title: 'login' }, /redirected to .*sign_in/, 1],
    [{ title: 'json' }, /did not answer as it did/, 1],
    [{ ticket_id: '9' }, /Nothing was changed.*404.*No such ticket/, 0],
    [{ ticket_id: '..' }, /another resource/, 0],
    [{ ticket_id: '8/../7' }, /another resource/, 0],
    [{ owner: 'x' }, /Unknown argument/, 0],
  ])('does not report %j as a success', async (args, message, posts) => {
    const { site } = await editedTicket()
    const { call } = await site.learn()
    site.requests.length = 0
    await expect(call({ ticket_id: '8', title: 'x', notes: '', ...args })).rejects.toThrow(message)
    expect(site.requests.filter((it) => it.method === 'POST')).toHaveLength(posts)
  })

  it.each(['sends it again', 'gives up'])(
    'is read again if a new login comes before the write, and ctx.http %s',
    async (how) => {
      const { site, state, tickets } = await editedTicket()
      const { call } = await site.learn()
      let writes = 0
      await call({ ticket_id: '8', title: 'New', notes: '' }, (url, init) => {
        if (init.method !== 'POST' || writes++ > 0) return fetch(url, init)
        state.token = token()
        if (how === 'sends it again') return fetch(url, init)
        throw new CodedError('UPSTREAM_ERROR', 'Not carried out.', { details: { mayRepeat: true } })
      })
      expect([writes, tickets[8].title, tickets[8].lock]).toEqual([2, 'New', 12])
    },
  )
})

it('takes the record from the address of a form that posts elsewhere, under a sub-path', async () => {
  const site = await startSite(({ method, url }) => {
    if (method === 'POST') return page('<title>Saved</title><p>Thanks</p>')
    const id = url.searchParams.get('id')
    return page(`<form method="post" action="save.php"><input type="hidden" name="record" value="r${id}">
      <input name="nom"><select name="ville"><option value="1">Paris<option value="2">Lyon</select></form>`)
  })
  await site.open('/crm/edit.php?id=41')
  await site.open('/crm/save.php', form({ record: 'r41', nom: 'Dupont', ville: '2' }))
  const { tool, offered, call } = await site.learn({ asHar: true })
  expect(offered).toEqual(['id', 'nom', 'ville'])
  expect(tool.arguments[2].description).toBe('One of: 1 (Paris), 2 (Lyon).')
  expect(await call({ id: '5', nom: 'X', ville: '1' })).toEqual({ status: 200, title: 'Saved' })
  expect(site.last().body).toBe('record=r5&nom=X&ville=1')
})

it('makes an argument of the id in one of many like forms, and a delete destructive', async () => {
  const row = (
    id,
  ) => `<form method="post" action="/notes"><input type="hidden" name="_method" value="delete">
    <input type="hidden" name="note_id" value="${id}"><input type="hidden" name="_token" value="${secret}"></form>`
  let secret = token()
  const site = await startSite(({ method }) =>
    method === 'GET' ? page(row(1) + row(2)) : redirect('/notes'),
  )
  await site.open('/notes')
  await site.open('/notes', form({ _method: 'delete', note_id: '1', _token: secret }))
  secret = token()
  const { tool, call } = await site.learn()
  expect(tool).toMatchObject({ name: 'delete_note', effect: 'destructive' })
  await call({ note_id: '2' })
  const sent = Object.fromEntries(new URLSearchParams(site.last().body))
  expect(sent).toEqual({ _method: 'delete', note_id: '2', _token: secret })
})

it('sends a multipart form with a file, and JSON inside a field', async () => {
  const site = await startSite(() => ({ id: 1 }))
  const body = new FormData()
  body.set('meta', JSON.stringify({ caption: { text: 'A cat' }, kind: 'photo' }))
  body.set('upload', new File(['meow'], 'cat.txt'))
  site.type('A cat')
  await site.ajax('/photos', { method: 'POST', body })
  const { offered, call } = await site.learn()
  expect(offered).toEqual(['text', 'upload'])
  await call({ text: '"},"admin":true', upload: 'woof' })
  const { headers, body: text } = site.last()
  const sent = await new Response(text, { headers }).formData()
  expect(JSON.parse(sent.get('meta'))).toEqual({
    caption: { text: '"},"admin":true' },
    kind: 'photo',
  })
  expect(await sent.get('upload').text()).toBe('woof')
})

it('turns a search into a read that gives the page’s text and links', async () => {
  const site = await startSite(({ url }) =>
    page(`<title>Found</title><nav>Menu</nav><script>x()</script>
      <main><p><a href="/t/1">About ${url.searchParams.get('q')}</a></p></main>`),
  )
  site.type('printer')
  for (const q of ['pri', 'printer']) await site.open(`/tickets?q=${q}`)
  const { tools, call } = await site.learn()
  expect(tools).toMatchObject([{ name: 'search_tickets', effect: 'read' }])
  expect(await call({ query: 'a b' })).toEqual({
    url: `${site.url}/tickets?q=a%20b`,
    title: 'Found',
    text: 'About a b </t/1>',
  })
})

it('learns a link that is guarded by a plain token, whatever its verb', async () => {
  let token = 'b24c2d08dd9a4d038eb8087f'
  const site = await startSite(({ url }) =>
    url.search ? redirect('/') : page(`<a href="/links/3/pin?token=${token}">Pin</a>`),
  )
  await site.open('/')
  await site.open(`/links/3/pin?token=${token}`)
  await site.open('/')
  token = '74ce21b4c0c1cf49e2bca827'
  const { tool, call } = await site.learn()
  expect(tool.effect).not.toBe('read')
  await call({ link_id: '6' })
  expect(site.last().url).toBe(`/links/6/pin?token=${token}`)
})

it('never takes a link that deletes for a read', async () => {
  let nonce = '5f2a9c01be'
  const site = await startSite(({ url }) =>
    url.searchParams.has('action')
      ? redirect('/list.php')
      : page(`<a href="post.php?post_id=4&amp;action=trash&amp;_nonce=${nonce}">Trash</a>`),
  )
  await site.open('/list.php')
  await site.open(`/post.php?post_id=4&action=trash&_nonce=${nonce}`)
  nonce = '77ab03c9d1'
  const { tool, call } = await site.learn()
  expect(tool.effect).toBe('destructive')
  await call({ post_id: '6' })
  expect(site.last().url).toBe('/post.php?post_id=6&action=trash&_nonce=77ab03c9d1')
})

it('takes the ticked rows as a list, and skips the page that asks again', async () => {
  const box = (id) => `<input type="checkbox" name="chosen" value="${id}">`
  const site = await startSite(({ body }) =>
    body.includes('sure')
      ? redirect('/groups/')
      : page(
          `<form method="post"><select name="action"><option>delete</select>${box(1)}${box(2)}</form>`,
        ),
  )
  await site.open('/groups/')
  await site.open('/groups/', form({ action: 'delete', chosen: '2' }))
  await site.open('/groups/', form({ action: 'delete', chosen: '2', sure: 'yes' }))
  const { tools, call } = await site.learn()
  expect(tools).toMatchObject([{ name: 'delete_group', effect: 'destructive' }])
  await call({ chosen: [5, 6] })
  expect(site.last().body).toBe('action=delete&chosen=5&chosen=6&sure=yes')
})

it('garbles no text on a page that is not in UTF-8', async () => {
  const html = '<meta charset="iso-8859-1"><form method="post"><input name="title"></form>'
  const site = await startSite(({ method }) => (method === 'GET' ? page(html) : redirect('/done')))
  await site.open('/notes')
  await site.open('/notes', form({ title: 'Hello' }))
  const { call } = await site.learn()
  await expect(call({ title: 'Köln' })).rejects.toThrow(/iso-8859-1/)
  expect(await call({ title: 'Bonn' })).toMatchObject({ status: 302 })
})

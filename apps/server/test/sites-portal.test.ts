import { randomUUID } from 'node:crypto'
import { hasChromium } from '@workbench/fixtures/chromium'
import { startService } from '@workbench/fixtures/http'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { flawsOf, picture, startBrowserPortal } from './portal-browser-world.ts'
import { button, dialog, lookUp } from './portal-world.ts'

const PASSWORD = 'correct-horse-battery'
/** It would add an element to the portal if a label or a typed value were read as HTML. */
const MARKUP = '<i/class=injected>'

/** A site with a login, and a form that adds a note. Each page's first field has the focus. */
async function startNotes() {
  const sessions = new Map()
  const notes = []
  const attempts = []
  const service = await startService(({ method, url, headers, body }, response) => {
    const page = (title, html) =>
      response
        .writeHead(200, { 'content-type': 'text/html' })
        .end(`<!doctype html><title>${title}</title><h1>${title}</h1>${html}`)
    const go = (location, more) => response.writeHead(303, { location, ...more }).end()
    const fields = new URLSearchParams(body)
    const token = sessions.get(/session=([\w-]+)/.exec(headers.cookie ?? '')?.[1])

    if (url === '/login' && method === 'GET') {
      return page(
        'Sign in - Notes',
        `<form method=post><label>User <input name=user autofocus></label>
         <label>Password ${MARKUP.replace('<', '&lt;')} <input name=password type=password></label>
         <button>Sign in</button></form>`,
      )
    }
    if (url === '/login') {
      attempts.push(fields.get('password'))
      if (fields.get('user') !== 'ada' || fields.get('password') !== PASSWORD) return go('/login')
      const id = randomUUID()
      sessions.set(id, randomUUID())
      return go('/', { 'set-cookie': `session=${id}; HttpOnly` })
    }
    if (!['/', '/notes'].includes(url)) return response.writeHead(404).end()
    if (!token) return go('/login')
    if (method === 'POST') {
      if (fields.get('csrf') !== token) return response.writeHead(403).end()
      notes.push(fields.get('text'))
      return go('/')
    }
    return page(
      `${notes.length} notes`,
      `<p>Signed in as ada</p><form method=post action=/notes><input type=hidden name=csrf value=${token}>
       <label>Text <input name=text autofocus></label><button>Add</button></form>`,
    )
  })
  return { ...service, notes, attempts, endSessions: () => sessions.clear() }
}

async function typeInto(page, title, ...texts) {
  await picture(page, title).waitFor()
  await page.getByLabel('Type into the page').focus()
  // The title comes before the page is drawn, and its field has the focus only then.
  await page.waitForFunction(() => {
    const { data } = document.querySelector('canvas').getContext('2d').getImageData(0, 0, 400, 60)
    return data.some((level, at) => at % 4 === 0 && level < 100 && data[at + 3] > 0)
  })
  for (const [index, text] of texts.entries()) {
    await page.keyboard.insertText(text)
    await page.keyboard.press(index < texts.length - 1 ? 'Tab' : 'Enter')
  }
}

describe.runIf(hasChromium())('a website, from its address to a learned tool', () => {
  let portal, site, page
  beforeAll(async () => {
    ;[portal, site] = await Promise.all([startBrowserPortal(), startNotes()])
    page = await portal.open('/integrations')
  })
  afterAll(() => Promise.all([portal.close(), site.close()]))

  const get = async (path) => (await portal.session.request('GET', path)).body
  const logIn = async () => {
    await typeInto(page, 'Sign in', 'ada', PASSWORD)
    await button(page, 'Keep the password and test the login').waitFor()
  }

  test('a reload keeps an open login and a stored session, and forgets a typed password', async () => {
    await lookUp(site.url)(page)
    await button(page, 'Add and log in').click()
    await picture(page, 'Sign in').waitFor()
    await page.reload()
    await logIn()
    expect(await dialog(page).innerText()).toContain(MARKUP)
    expect(await flawsOf(page)).toEqual([])
    expect((await get('/api/sites/notes/login')).typed).toHaveLength(2)

    await page.reload()
    await expect
      .poll(() => get('/api/sites/notes/login?account=default'))
      .toEqual({ state: 'none' })
    expect((await get('/api/vault')).entries).toEqual([])
    expect(JSON.stringify(await portal.agent.run('notes__get', { path: '/' }))).toContain('as ada')
  })

  test("an agent's link offers to keep the password, and tests the login", async () => {
    site.endSessions()
    await page.goto((await portal.agent.run('notes__get', { path: '/' })).url)
    await button(page, 'Open the login page').click()
    await logIn()
    await button(page, 'Keep the password and test the login').click()
    await page.getByText('The login works').waitFor()
    await button(page, 'Done').click()
    expect(JSON.stringify(await portal.agent.run('notes__get', { path: '/' }))).toContain('as ada')
    expect(site.attempts).toEqual(Array(3).fill(PASSWORD))
  })

  test('a recorded job is tried, renamed and saved, and takes new arguments', async () => {
    await page.goto('/integrations/notes')
    await button(page, 'Record a job').click()
    await typeInto(page, '0 notes', `Buy ${MARKUP}`)
    await picture(page, '1 notes').waitFor()
    await button(page, 'Stop').click()

    await page.getByLabel('Tool name').fill('get')
    await button(page, 'Try').click()
    await dialog(page).getByText('already has a tool named get').waitFor()
    await button(page, 'Close').click()
    await page.getByLabel('Tool name').fill('add note')
    await page.getByLabel('Argument', { exact: true }).fill('note')
    await button(page, 'Try').click()
    expect(await dialog(page).getByLabel('note', { exact: true }).inputValue()).toBe(site.notes[0])
    await dialog(page).getByText('This runs for real').waitFor()
    await button(page, 'Run').click()
    await expect.poll(() => site.notes).toEqual([`Buy ${MARKUP}`, `Buy ${MARKUP}`])

    await page.reload()
    expect(await page.getByLabel('Tool name').inputValue()).toBe('add_note')
    expect(await flawsOf(page)).toEqual([])
    await button(page, 'Save').click()
    await button(page, 'Edit notes__add_note').waitFor()
    await portal.agent.run('notes__add_note', { note: 'Sell' })
    expect(site.notes.at(-1)).toBe('Sell')
  })

  test('steps are added, moved and removed, and a mistake names its step', async () => {
    const { recipe } = await get('/api/sites/notes')
    const count = recipe.steps.length
    const step = (number) => page.getByRole('group', { name: `Step ${number}` })
    await button(page, 'Edit the steps').click()
    await button(page, 'Add a step').click()
    await step(count + 1)
      .getByLabel('Element')
      .fill('text=')
    await step(count + 1)
      .getByRole('checkbox')
      .check()
    await button(step(count + 1), 'Move up').click()
    await button(step(count + 1), 'Remove').click()
    await button(page, 'Save the steps').click()
    await page.getByRole('alert').getByText(`Step ${count}:`).waitFor()

    await step(count).getByLabel('Element').fill('text=Accept')
    await button(page, 'Save the steps').click()
    await page.getByText('Click “Accept”, if the site needs it.').waitFor()
    const steps = recipe.steps.with(-1, { click: 'text=Accept', optional: true })
    expect((await get('/api/sites/notes')).recipe).toEqual({ ...recipe, steps })
    expect(portal.takeFaults()).toEqual([])
  })
})

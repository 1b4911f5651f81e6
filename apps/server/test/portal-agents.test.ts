import { connectAgent } from '@workbench/fixtures/agent'
import { hasChromium } from '@workbench/fixtures/chromium'
import { settled } from '@workbench/fixtures/portal'
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { CALLBACK, signInByHand, statusWith } from './agent-steps.ts'
import { DESK_KEY } from './desk.ts'
import { button, dialog, heading, row, startPortal } from './portal-world.ts'

const NARROWED = { effects: { write: 'deny', destructive: 'deny' }, integrations: ['desk'] }

describe.runIf(hasChromium())('agents in the portal', () => {
  let portal
  let person
  let page
  beforeAll(async () => {
    portal = await startPortal()
  })
  beforeEach(async () => {
    person = await portal.newPerson()
    page = await person.page()
  })
  afterEach(async () => {
    await portal.closePages()
    expect(portal.takeFaults()).toEqual([])
  })
  afterAll(() => portal.close())

  async function narrow(submit) {
    await page.getByLabel('Read only').check()
    await page.getByLabel('Only some integrations').check()
    expect(await button(page, submit).isDisabled()).toBe(true)
    await page.getByLabel('desk').check()
    await button(page, submit).click()
  }

  async function revoke(name) {
    await button(page, `Revoke ${name}`).click()
    await button(dialog(page), 'Revoke').click()
    await row(page, name).waitFor({ state: 'detached' })
  }

  test('Home sees each step done elsewhere, and then turns to what needs attention', async () => {
    await page.getByText('Waiting for a call').waitFor()
    expect(await row(page, 'Add workbench').locator('pre').innerText()).toContain(
      `${portal.workbench.url}/mcp`,
    )
    const key = await person.key({ name: 'Helper', expiresAt: Date.now() + 2 * 86_400_000 })
    await person.session.request('POST', '/api/auth/apikey/desk', { values: { key: DESK_KEY } })
    await page.getByText('You connected desk').waitFor()
    await page.getByText('Waiting for a call from Helper').waitFor()

    const agent = await connectAgent(`${portal.workbench.url}/mcp`, key)
    await agent.run('desk_get_ticket', { number: 1 })
    await agent.close()
    await page.getByText('A call from Helper has arrived').waitFor()
    await page.reload()
    await heading(page, 'Your services').waitFor()
    expect(await page.getByRole('region', { name: 'Needs attention' }).innerText()).toContain(
      'The key “Helper” expires in 2 days',
    )
  })

  test('Home says that nothing waits only once it knows', async () => {
    await person.session.request('POST', '/api/auth/apikey/desk', { values: { key: DESK_KEY } })
    const agent = await connectAgent(`${portal.workbench.url}/mcp`, await person.key())
    await agent.run('desk_get_ticket', { number: 1 })
    await agent.close()
    let answer
    let answered = new Promise((resolve) => (answer = resolve))
    await page.route('**/api/approvals', async (route) => (await answered)(route))
    await page.reload()

    const attention = page.getByRole('region', { name: 'Needs attention' })
    await attention.getByRole('status').waitFor()
    answer((route) => route.fulfill({ status: 429, json: { error: 'RATE_LIMITED' } }))
    await attention.getByText('Calls that wait for you could not be loaded').waitFor()
    expect(await attention.innerText()).not.toContain('Nothing right now')
    answered = (route) => route.continue()
    await attention.getByText('Nothing right now').waitFor()
  })

  test('Home charts the calls of someone who has connected nothing', async () => {
    const agent = await connectAgent(`${portal.workbench.url}/mcp`, await person.key())
    await agent.run('odd_echo', { text: 'hello' })
    await agent.close()
    await page.reload()
    const totals = page.getByRole('region', { name: 'Calls in the last' }).getByRole('definition')
    await expect.poll(() => totals.allInnerTexts()).toEqual(['1', '0'])
    await page.getByText('Pick one now').waitFor()
  })

  test('a key is narrowed, shown once, and revoked', async () => {
    await page.goto('/agents')
    await button(page, 'Create key').click()
    await page.getByLabel('Name').fill('Reports')
    await page.getByLabel('Expires').selectOption('30')
    await narrow('Create')
    await dialog(page).getByLabel('Cursor').check()
    const [key, config] = await dialog(page).locator('pre').allInnerTexts()
    expect(JSON.parse(config).mcpServers.workbench.headers).toEqual({
      Authorization: `Bearer ${key}`,
    })
    expect(await statusWith(portal.workbench, key)).toBe(200)
    const [stored] = (await person.session.request('GET', '/api/keys')).body.keys
    expect(stored.policy).toEqual(NARROWED)
    expect(Math.round((stored.expiresAt - stored.createdAt) / 86_400_000)).toBe(30)

    await button(page, 'Done').click()
    await button(page, 'Create key').click()
    await page.getByLabel('Name').waitFor()
    expect(await page.content()).not.toContain(key)
    await page.reload()
    await page.getByText('Read-only access in desk · Last used just now').waitFor()
    await revoke('Reports')
    await expect.poll(() => statusWith(portal.workbench, key)).toBe(401)
  })

  test('consent names the agent and its host, and sends back a code or a refusal', async () => {
    const { url } = await portal.agentRequest('Helper')
    const answer = async () => {
      await page.waitForURL(`${portal.desk.url}/callback?*`)
      return new URL(page.url()).searchParams
    }
    await page.goto(url)
    const request = page.url()
    await heading(page, 'Allow Helper to act as you?').waitFor()
    expect(await page.getByRole('definition').allInnerTexts()).toEqual([
      'Its own claim, not verified',
      '127.0.0.1',
      `${portal.workbench.url}/mcp`,
    ])
    await button(page, 'Deny').click()
    expect((await answer()).get('error')).toBe('access_denied')
    await page.goto(request)
    await heading(page, 'no longer open').waitFor()

    await page.goto(url)
    const decision = page.waitForRequest((sent) => sent.method() === 'POST')
    await narrow('Allow')
    expect((await decision).postDataJSON()).toEqual({ approve: true, policy: NARROWED })
    expect((await answer()).has('code')).toBe(true)
  })

  test('a signed-in agent is revoked', async () => {
    const { client_id } = await portal.agentRequest('Helper', CALLBACK)
    const { access_token } = (await signInByHand(portal.workbench, person.session, { client_id }))
      .body
    expect(await statusWith(portal.workbench, access_token)).toBe(200)
    await page.goto('/agents')
    await revoke('Helper')
    await expect.poll(() => statusWith(portal.workbench, access_token)).toBe(401)
  })

  test('the keyboard alone changes page, and opens and closes a dialog', async () => {
    const focused = () =>
      page.evaluate(
        () => document.activeElement.getAttribute('name') ?? document.activeElement.textContent,
      )
    // Low enough that the dialog scrolls.
    await page.setViewportSize({ width: 1000, height: 300 })
    await page.getByText('Waiting for a call').waitFor()
    for (let presses = 0; presses < 5; presses++) await page.keyboard.press('Tab')
    await expect.poll(focused).toBe('Agents')
    await page.keyboard.press('Enter')
    await button(page, 'Create key').waitFor()
    await settled(page)
    // From the top of the new page: the choice of client, Copy, then Create key.
    for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key)
    await expect.poll(focused).toBe('name')
    await page.keyboard.press('Escape')
    await expect.poll(focused).toBe('Create key')
  })
})

import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { TOTP } from 'otpauth'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { startDokuWiki } from '../src/dokuwiki.ts'
import { startGitea } from '../src/gitea.ts'
import { startJupyter } from '../src/jupyter.ts'
import { startNodeRed } from '../src/node-red.ts'
import {
  fileGiteaIssue,
  logInToDokuWiki,
  logInToGitea,
  startWebsiteWorld,
  writeWikiPage,
} from '../src/websites.ts'
import { press } from '../src/world.ts'
import { logInAtGitea } from './gitea-world.ts'

const TITLE = 'Größe & <b> 100% "new"'
const TEXT = 'Line one\n\n日本語 + a=b&c'

let world, agent
beforeAll(async () => {
  world = await startWebsiteWorld()
  agent = await world.agent()
})
afterAll(() => world?.close())

async function started(starting) {
  const app = await starting
  onTestFinished(app.close)
  return app
}

async function resultOf(tool, args) {
  const outcome = await agent.run(tool, args)
  expect(outcome).toEqual({ result: expect.anything() })
  return JSON.stringify(outcome.result)
}

/** An agent reads, the session ends, and it reads again with nobody present. */
async function expectToStayIn(name, app, path, privateText) {
  const asVisitor = await fetch(app.url + path)
  expect(await asVisitor.text()).not.toContain(privateText)
  expect(await resultOf(`${name}__get`, { path })).toContain(privateText)

  await world.page.goto('about:blank')
  await app.endSessions()
  expect(await resultOf(`${name}__get`, { path })).toContain(privateText)
  const { latestRun } = await world.session.mustRequest(
    'GET',
    `/api/integrations/${name}/reconnect`,
  )
  expect(latestRun).toMatchObject({ outcome: 'succeeded' })
}

/**
 * Calls a learned tool in a later session than the one that was recorded. `changes` gives the new
 * value for each recorded one, so the test knows no argument's name.
 */
async function callLearned(name, app, password, changes) {
  const site = await world.session.mustRequest('GET', `/api/sites/${name}`)
  expect(JSON.stringify(site)).not.toContain(password)
  const [{ tool, arguments: all }] = site.tools
  const open = all.filter((it) => !it.fixed)
  expect(open.map((it) => it.example)).toEqual(expect.arrayContaining(Object.keys(changes)))
  const args = Object.fromEntries(open.map((it) => [it.name, changes[it.example] ?? it.example]))

  await app.endSessions()
  // The recipe ran a moment ago, and saving the bindings ends its cooldown.
  const path = `/api/integrations/${name}/reconnect`
  const { bindings } = await world.session.mustRequest('GET', path)
  await world.session.mustRequest('PUT', `${path}/bindings`, { bindings })
  return resultOf(tool, args)
}

async function giteaWithRepositories() {
  const gitea = await started(startGitea())
  const ada = await gitea.addUser('ada')
  for (const name of ['shop', 'blog']) {
    const description = `Plans for the ${name}`
    await ada.api('POST', '/user/repos', { name, description, private: true, auto_init: true })
  }
  return { gitea, ada }
}

test('Gitea: a form login, and filing an issue', async () => {
  const { gitea, ada } = await giteaWithRepositories()
  await world.addSite({ name: 'forge', url: gitea.url }, (person) => logInToGitea(person, ada))
  await expectToStayIn('forge', gitea, '/ada/shop', 'Plans for the shop')

  await world.recordTool('forge', 'file_issue', (person) =>
    fileGiteaIssue(person, `${gitea.url}/ada/shop`),
  )
  const changes = { shop: 'blog', 'The first title': TITLE, 'The first text': TEXT }
  expect(await callLearned('forge', gitea, ada.password, changes)).toContain('/ada/blog/issues/1')
  const [issue, ...others] = await ada.api('GET', '/repos/ada/blog/issues')
  expect([issue.title, issue.body.replaceAll('\r', ''), others]).toEqual([TITLE, TEXT, []])
})

test('Jupyter: a password alone, a CSRF cookie, and saving a file', async () => {
  const jupyter = await started(startJupyter())
  const fileOf = (name) => join(jupyter.root, name)
  for (const name of ['notes.txt', 'other.txt']) writeFileSync(fileOf(name), 'Plans for the lab')
  await world.addSite({ name: 'lab', url: jupyter.url }, async ({ sees, fill, press }) => {
    await fill(sees.getByLabel('Password or token'), jupyter.token)
    await press('Enter')
  })
  await expectToStayIn('lab', jupyter, '/api/contents/notes.txt', 'Plans for the lab')
  // JupyterLab's page holds the token that one logs in with.
  expect(JSON.stringify(await agent.run('lab__get', { path: '/lab' }))).not.toContain(jupyter.token)

  await world.recordTool('lab', 'save_file', async ({ sees, click, fill, press }) => {
    await click(sees.getByText('notes.txt', { exact: true }), { clickCount: 2 })
    await fill(sees.locator('.cm-line', { hasText: 'Plans for the lab' }), 'The first text')
    await press('Control+s')
    await expect.poll(() => readFileSync(fileOf('notes.txt'), 'utf8')).toBe('The first text')
    await sees.locator('.jp-mod-dirty').waitFor({ state: 'detached' })
  })
  const changes = { 'notes.txt': 'other.txt', 'The first text': TEXT }
  await callLearned('lab', jupyter, jupyter.token, changes)
  expect(readFileSync(fileOf('other.txt'), 'utf8')).toBe(TEXT)
  expect(readFileSync(fileOf('notes.txt'), 'utf8')).toBe('The first text')
})

test('DokuWiki: a dead session that answers 200, and writing a page', async () => {
  const wiki = await started(startDokuWiki())
  wiki.write('plans', 'Plans for the wiki')
  await world.addSite({ name: 'wiki', url: wiki.url }, (it) => logInToDokuWiki(it, wiki.user))
  await expectToStayIn('wiki', wiki, '/doku.php?id=plans', 'Plans for the wiki')

  await world.recordTool('wiki', 'write_page', (person) => writeWikiPage(person, wiki.url))
  await callLearned('wiki', wiki, wiki.user.password, { minutes: 'plans', 'The first text': TEXT })
  expect([wiki.read('plans'), wiki.read('minutes')]).toEqual([TEXT, 'The first text'])
})

test('Node-RED: a token in web storage, and renaming a flow', async () => {
  const red = await started(startNodeRed())
  await world.addSite({ name: 'red', url: red.url }, async ({ sees, click, fill }) => {
    await fill(sees.getByLabel('Username'), red.user.name)
    await fill(sees.getByLabel('Password'), red.user.password)
    await click(sees.getByRole('button', { name: 'Login' }))
  })
  await expectToStayIn('red', red, '/flows', 'Orders')

  await world.recordTool('red', 'rename_flow', async ({ sees, click, fill }) => {
    await click(sees.getByRole('link', { name: 'Orders' }), { clickCount: 2 })
    await fill(sees.locator('#node-input-name'), 'The first name')
    await click(sees.getByRole('button', { name: 'Done' }))
    await sees.locator('.red-ui-tray').waitFor({ state: 'detached' })
    await click(sees.locator('#red-ui-header-button-deploy'))
    await sees.getByText('Successfully deployed').waitFor()
  })
  // The page sent every flow, so a tool that repeated that would undo this later one.
  await resultOf('red__send', { path: '/flow', json: { label: 'Added later', nodes: [] } })
  await callLearned('red', red, red.user.password, { 'The first name': TITLE })
  expect(red.flows().map((it) => it.label)).toEqual([TITLE, 'Added later'])
})

/** Turns on two-factor authentication in Gitea's own settings, and gives the seed. */
async function enrol(gitea, user, codeOf) {
  const context = await world.page.context().browser().newContext()
  const page = await context.newPage()
  await page.goto(`${gitea.url}/user/settings/security/two_factor/enroll`)
  await logInAtGitea(page, user)
  await page.getByLabel('Passcode').waitFor()
  const [seed] = /\b[A-Z2-7]{32,}\b/.exec(await page.locator('body').innerText())
  await page.getByLabel('Passcode').fill(codeOf(seed))
  await press(page, 'Verify')
  await page.getByText('successfully enrolled').waitFor()
  await context.close()
  return seed
}

test('Gitea with TOTP: no code is typed twice', async () => {
  const { gitea, ada } = await giteaWithRepositories()
  const codeOf = (secret) => new TOTP({ secret }).generate()
  const seed = await enrol(gitea, ada, codeOf)
  await world.addSite({ name: 'guarded', url: gitea.url, seed }, async (person) => {
    await logInToGitea(person, ada)
    await person.fill(person.sees.getByLabel('Passcode'), codeOf(seed))
    await person.press('Enter')
  })
  await expectToStayIn('guarded', gitea, '/ada/shop', 'Plans for the shop')

  await world.recordTool('guarded', 'file_issue', (person) =>
    fileGiteaIssue(person, `${gitea.url}/ada/shop`),
  )
  // Another login would wait for one more code, so this session stays.
  const app = { endSessions() {} }
  await callLearned('guarded', app, ada.password, { 'The first title': TITLE })
  expect(await resultOf('guarded__get', { path: '/ada/shop/issues/2' })).toContain('Größe')
})

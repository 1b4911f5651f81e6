import { connectAgent } from '@workbench/fixtures/agent'
import { settled } from '@workbench/fixtures/portal'
import { CALLBACK, signInByHand } from './agent-steps.ts'
import { startTracker, trackerDescription } from './described-service.ts'
import { DESK_KEY } from './desk.ts'
import { consent, land } from './oauth-notes.ts'
import { button, dialog, lookUp, MARKUP } from './portal-world.ts'

const MEMBER = 'member@example.com'
/** A file's name ends at a slash, so this markup has none. */
const FILE_NAME = MARKUP.replaceAll('/', ' ')

/** An admin who has something of everything, much of it named with markup. */
async function busyPerson({ workbench, oidc, newPerson, agentRequest }) {
  const person = await newPerson({ admin: true })
  const { session } = person
  const key = await person.key({ name: MARKUP, expiresAt: Date.now() + 86_400_000 })
  const { client_id } = await agentRequest(MARKUP, CALLBACK)
  await signInByHand(workbench, session, { client_id })
  for (const account of ['work', MARKUP]) {
    const path = `/api/auth/apikey/desk?${new URLSearchParams({ account })}`
    await session.request('POST', path, { values: { key: DESK_KEY } })
  }
  await land(await consent(session), session)
  await oidc.endAccessTokens()
  await oidc.endRefreshTokens()

  const agent = await connectAgent(`${workbench.url}/mcp`, key)
  await agent.run('notes_me')
  const linkTo = async (integration) => (await agent.call('connect', { integration })).url
  const links = {
    desk: await linkTo('desk'),
    notes: await linkTo('notes'),
    done: await linkTo('wiki'),
    listed: await linkTo('listed'),
  }
  await session.request('POST', '/api/auth/apikey/wiki', { values: { token: 'a-token' } })
  await agent.close()

  const policy = { effects: { write: 'ask' }, tools: { [MARKUP]: { [MARKUP]: 'deny' } } }
  const asker = await connectAgent(
    `${workbench.url}/mcp`,
    await person.key({ name: `${MARKUP}2`, policy }),
  )
  links.approval = (await asker.run('odd_echo', { text: `${MARKUP}\u202E`.repeat(30) })).url
  const calls = `Promise.all([1, 2].map(() => tools.odd_echo({ text: ${JSON.stringify(MARKUP)} })))`
  const paused = await asker.call('run_code', {
    code: `console.log(${JSON.stringify(MARKUP)})\nawait ${calls}`,
  })
  Object.assign(links, { script: `/scripts/${paused.runId}`, scriptApproval: paused.url })
  const { file } = await session.mustRequest('POST', `/api/files?name=${FILE_NAME}`, {})
  links.fileApproval = (await asker.run('odd_echo', { text: { $file: file } })).url
  await asker.close()
  return { ...person, links }
}

const press =
  (...names) =>
  async (page) => {
    for (const name of names) await button(page, name).click()
  }
const submit = (label, text) => async (page) => {
  await dialog(page).getByLabel(label, { exact: true }).fill(text)
  await dialog(page).locator('[type=submit]').click()
}
const look = (link) => (page, links) => lookUp(links[link])(page)
const tick = (label) => (page) => page.getByLabel(label).check()
function chooseHar(page, { website }) {
  const postData = { mimeType: 'application/json', text: JSON.stringify({ title: MARKUP }) }
  const headers = [{ name: 'content-type', value: postData.mimeType }]
  const entry = {
    startedDateTime: new Date().toISOString(),
    request: { method: 'POST', url: `${website}/api/issues`, headers, postData },
    response: { status: 201, headers, content: { mimeType: postData.mimeType, text: '{}' } },
  }
  const buffer = Buffer.from(JSON.stringify({ log: { entries: [entry] } }))
  return page.getByLabel('Use a HAR file').setInputFiles({ name: 'job.har', mimeType: '', buffer })
}

/** Every page and dialog, as `[name, who, address, text that it shows, ...steps to get there]`. */
export const VIEWS = [
  ['login', 'nobody', '/login', 'no passwords'],
  ['login refused', 'nobody', '/login?error=NOT_INVITED', 'Ask an admin to invite you'],
  ['first visit', 'member', '/', 'Waiting for a call'],
  ['home', 'admin', '/', 'Notes needs reconnecting'],
  ['integrations', 'admin', '/integrations', MARKUP],
  ['directory form', 'admin', '/integrations', 'for you alone', press(`Add Hosted ${MARKUP}`)],
  ['add a website', 'admin', '/integrations', 'You log in once', look('website')],
  [
    'website by hand',
    'admin',
    '/integrations',
    'its login page',
    press('Add integration', 'Website'),
  ],
  ['website', 'admin', '/integrations/site', 'No job recorded yet'],
  ['drafts', 'admin', '/integrations/site', 'Keep it as recorded', chooseHar],
  ['try a draft', 'admin', '/integrations/site', 'This runs for real', press('Try')],
  ['learned tool', 'admin', '/integrations/site', 'Agents can now call', press('Save')],
  [
    'move a website',
    'admin',
    '/integrations/site',
    "ends everyone's connections",
    press('Edit'),
    (page) => dialog(page).getByLabel('Address').fill('https://other.example'),
  ],
  ['add an API', 'admin', '/integrations', 'will go only to', look('tracker')],
  ['API', 'admin', '/integrations/tracker', 'started switched off'],
  [
    'try an upload',
    'admin',
    '/integrations/tracker',
    'Upload a file',
    press('Try tracker__attach'),
  ],
  [
    'move an API',
    'admin',
    '/integrations/tracker',
    'They would go to',
    press('Edit'),
    submit('Base URL', 'http://127.0.0.1:1/api'),
  ],
  ['key form', 'member', '/integrations/newrelic', 'User key'],
  ['consent', 'member', '/integrations/notes?error=CONSENT_REFUSED', 'Access was refused'],
  ['token form', 'member', '/integrations/wiki', 'Save and connect'],
  ['no app', 'admin', '/integrations/mail', 'needs an OAuth app first'],
  ['app set-up', 'admin', '/integrations/mail', 'Redirect URI', press('Set up the app')],
  ['dead account', 'admin', '/integrations/notes', 'Needs reconnecting'],
  ['reconnect', 'admin', '/integrations/notes', 'Continue to Notes', press('Reconnect default')],
  ['accounts', 'admin', '/integrations/desk', MARKUP],
  [
    'add account',
    'admin',
    '/integrations/desk',
    'Choose another',
    press('Add account'),
    submit('Label', 'work'),
  ],
  [
    'disconnect',
    'admin',
    '/integrations/desk',
    'deletes its credential',
    press(`Disconnect “${MARKUP}”`),
  ],
  [
    'try',
    'admin',
    '/integrations/odd',
    `"text": "${MARKUP}"`,
    press('Try odd_echo'),
    submit('text', MARKUP),
  ],
  ['no integration', 'member', '/integrations/nothing', 'no such integration'],
  ['link to a key', 'admin', (links) => links.desk, MARKUP],
  ['link to consent', 'admin', (links) => links.notes, 'Continue to Notes'],
  ['link to add', 'admin', (links) => links.listed, 'not added yet'],
  ['link done', 'admin', (links) => links.done, 'go back to your agent'],
  ['link mismatch', 'member', (links) => links.desk, 'for someone else'],
  ['link expired', 'member', '/connect/gone', 'has expired'],
  [
    'agent consent',
    'member',
    (links) => links.consent,
    `Allow ${MARKUP}`,
    tick('Only some integrations'),
  ],
  ['agent request closed', 'member', '/authorize/gone', 'no longer open'],
  ['agent refused', 'nobody', '/authorize?error=UNKNOWN_CLIENT', 'does not know this agent'],
  ['no agents', 'member', '/agents', 'No agent has signed in'],
  ['agents', 'admin', '/agents', MARKUP],
  [
    'create key',
    'admin',
    '/agents',
    'Choose at least one',
    press('Create key'),
    tick('Only some integrations'),
  ],
  [
    'new key',
    'admin',
    '/agents',
    'Copy the key now',
    press('Create key'),
    submit('Name', 'Reports'),
  ],
  [
    'edit key',
    'admin',
    '/agents',
    'desk_get_ticket',
    press(`Edit ${MARKUP}2`),
    (page) => page.getByLabel('By tool').selectOption('desk'),
  ],
  ['approvals', 'admin', '/approvals', MARKUP],
  ['approval', 'admin', (links) => links.approval, 'invisible characters'],
  ['approval of a script', 'admin', (links) => links.scriptApproval, 'Arguments of 2 calls'],
  ['no scripts', 'member', '/scripts', 'No script has run'],
  ['scripts', 'admin', '/scripts', 'Paused'],
  ['script', 'admin', (links) => links.script, 'with 2 calls waiting'],
  ['script gone', 'member', '/scripts/gone', 'no longer kept'],
  ['approval with a file', 'admin', (links) => links.fileApproval, FILE_NAME],
  ['no files', 'member', '/files', 'No files yet'],
  ['files', 'admin', '/files', FILE_NAME],
  ['approval expired', 'member', '/approvals/gone', 'no longer open'],
  ['admin', 'admin', '/admin', MARKUP],
  ['invite', 'admin', '/admin', 'sends no mail', press('Invite')],
  ['manage', 'admin', '/admin', 'workbench login-link', press(`Manage ${MEMBER}`)],
  ['remove', 'admin', '/admin', 'deleted for good', press(`Manage ${MEMBER}`, `Remove ${MEMBER}`)],
  ['not an admin', 'member', '/admin', 'for admins'],
  ['not found', 'member', '/nowhere', 'no such page'],
].map(([name, who, address, text, ...steps]) => ({ name, who, address, text, steps }))

/** Makes the people and links that the views need. Gives a function that opens one, as a page. */
export async function prepareViews(portal) {
  const admin = await busyPerson(portal)
  const member = await portal.newPerson({ email: MEMBER })
  const marked = trackerDescription({ title: MARKUP, text: MARKUP })
  const tracker = (await portal.keep(startTracker(marked))).url
  const website = (await portal.keep(startTracker(null))).url
  const added = { kind: 'api', name: 'tracker', settings: { url: tracker } }
  await admin.session.mustRequest('POST', '/api/integrations', added)
  const site = { kind: 'site', name: 'site', settings: { url: website, displayName: MARKUP } }
  await admin.session.mustRequest('POST', '/api/integrations', site)
  const cookies = { text: 'session=a1b2c3d4e5f6' }
  await admin.session.mustRequest('POST', '/api/integrations/site/session/import', cookies)
  const links = {
    ...admin.links,
    tracker,
    website,
    consent: (await portal.agentRequest(MARKUP)).url,
  }
  const pages = {
    admin: await admin.page(),
    member: await member.page(),
    nobody: await portal.newPage(),
  }

  return async ({ who, address, text, steps }, viewport) => {
    const page = pages[who]
    await page.setViewportSize(viewport)
    await page.goto(typeof address === 'function' ? address(links) : address)
    for (const step of steps) await step(page, links)
    await page.getByText(text).first().waitFor()
    await settled(page)
    return page
  }
}

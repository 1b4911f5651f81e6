import { dirname, join } from 'node:path'
import { apiKeyMode, createConnections, createOAuthApps, oauthMode } from '@workbench/connections'
import { testDefinitions } from '@workbench/core/testing'
import { BIN } from '@workbench/fixtures/workbench'
import { createRegistry, loadPlugins } from '@workbench/registry'
import { temporaryStore } from '@workbench/store/testing'
import { expect, test } from 'vitest'

const shipped = await loadPlugins(join(dirname(BIN), 'plugins'), { precompiled: true })
const definitions = testDefinitions({ registry: createRegistry({ shipped }) })

/** Pastes a key, where the provider gives this reply. The network is a function, so no name is looked up. */
async function paste(integration, values, [status, body, headers]) {
  const urls = []
  async function fetch(url) {
    urls.push(String(url))
    return Response.json(body, { status, headers })
  }
  const store = (await temporaryStore({ users: ['ada'] })).connections
  const network = { trusted: fetch, publicOnly: fetch }
  const apps = createOAuthApps({ env: {} })
  const modes = {
    apikey: apiKeyMode(network),
    oauth2: oauthMode({ definitions, store, apps, network }),
  }
  const outcome = await createConnections({ definitions, store, modes })
    .saveValues({ userId: 'ada', integration }, values)
    .then(
      () => 'saved',
      ({ message }) => message,
    )
  return { outcome, urls }
}

const token = { token: 'a-pasted-token' }
const atSite = { ...token, email: 'ada@example.com', site: 'acme' }
const relic = { apiKey: 'NRAK-1', region: 'EU' }
const JIRA = 'https://acme.atlassian.net/rest/api/3/myself'
const RELIC = 'https://api.eu.newrelic.com/graphql'
const unauthorized = [401, { message: 'Unauthorized' }]

test.each([
  ['asana', token, 'https://app.asana.com/api/1.0/users/me', unauthorized],
  [
    'atlassian-bitbucket',
    { ...token, email: 'a@example.com' },
    'https://api.bitbucket.org/2.0/user',
    unauthorized,
  ],
  [
    'atlassian-confluence',
    atSite,
    'https://acme.atlassian.net/wiki/rest/api/user/current',
    [403, { message: 'Current user not permitted to use Confluence' }],
  ],
  ['atlassian-jira', atSite, JIRA, unauthorized],
  ['atlassian-jira', atSite, JIRA, [200, {}, { 'x-seraph-loginreason': 'AUTHENTICATED_FAILED' }]],
  ['github', token, 'https://api.github.com/user', unauthorized],
  ['gitlab', token, 'https://gitlab.com/api/v4/user', unauthorized],
  [
    'google-gemini',
    token,
    'https://generativelanguage.googleapis.com/v1beta/models?pageSize=1',
    [400, { error: { details: [{ reason: 'API_KEY_INVALID' }] } }],
  ],
  ['newrelic', relic, RELIC, unauthorized],
  ['newrelic', relic, RELIC, [200, { errors: [{ extensions: { error_code: 'BAD_API_KEY' } }] }]],
  ['slack', token, 'https://slack.com/api/auth.test', [200, { ok: false, error: 'invalid_auth' }]],
])(
  '%s stores a key that works, and none that is refused: %#',
  async (name, values, url, refusal) => {
    expect(await paste(name, values, [200, { data: {} }])).toEqual({
      outcome: 'saved',
      urls: [url],
    })
    expect((await paste(name, values, refusal)).outcome).toContain('refused this key')
  },
)

test.each([
  ['atlassian-jira', atSite, [401, { message: 'Unauthorized; scope does not match' }]],
  ['gitlab', token, [403, { error: 'insufficient_scope' }]],
])("%s stores a key that only lacks the probe's scope", async (name, values, reply) => {
  expect((await paste(name, values, reply)).outcome).toBe('saved')
})

test('a site that does not exist is not stored', async () => {
  expect((await paste('atlassian-jira', atSite, [404, {}])).outcome).toContain('not found')
})

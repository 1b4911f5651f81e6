import { readdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import { createInternet } from '@workbench/confine/test/stand-in'
import { createWorld } from '@workbench/confine/test/world'
import { describe, expect, onTestFinished, test } from 'vitest'
import { programOf } from '../src/peers.ts'
import { pack, startNpmRegistry, startPythonIndex } from '../src/registries.ts'

const NPM_TOKEN = 'npm_operator0123456789abcdefghijklmnop'
const INDEX_LOGIN = 'ann:index-password-0123'

async function callTool(child, name, args) {
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
  const clientInfo = { name: 'check', version: '1' }
  send({
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo },
  })
  for await (const line of createInterface(child.stdout)) {
    if (JSON.parse(line).id === 2) return line
    if (JSON.parse(line).id !== 1) continue
    send({ method: 'notifications/initialized' })
    send({ id: 2, method: 'tools/call', params: { name, arguments: args } })
  }
  throw new Error(`The server ended: ${child.stderr.read()}`)
}

test.each([
  {
    spec: '@notionhq/notion-mcp-server@2.5.2',
    env: { BASE_URL: 'https://api.test' },
    secret: { name: 'NOTION_TOKEN', value: 'ntn_RealSecret0123456789abcdefghijklmnopqrstuvwxyz' },
    call: ['API-get-self', {}],
    reply: (echo) => ({ object: 'user', name: `Signed in with ${echo}` }),
  },
  {
    spec: '@modelcontextprotocol/server-gitlab@2025.4.25',
    env: { GITLAB_API_URL: 'https://api.test/api/v4' },
    secret: { name: 'GITLAB_PERSONAL_ACCESS_TOKEN', value: 'glpat-RealSecret0123456789' },
    call: ['create_branch', { project_id: '1', branch: 'new', ref: 'main' }],
    reply: (echo) => ({ name: `Signed in with ${echo}`, commit: { id: '1', web_url: '' } }),
  },
])(
  '$spec signs in over https with only a placeholder',
  async ({ spec, env, secret, call, reply }) => {
    const world = await createInternet(({ headers }, response) => {
      const status = headers.authorization === `Bearer ${secret.value}` ? 200 : 401
      response.writeHead(status, { 'content-type': 'application/json' })
      response.end(JSON.stringify(reply(headers.authorization)))
    })
    // This runner has the machine's own network and npm settings, and fetches into the same directory.
    const fetcher = world.runnerWith({ environment: process.env, egress: {} })
    const command = {
      command: 'npx',
      args: ['-y', spec],
      env,
      secrets: [{ ...secret, hosts: ['api.test'] }],
      allowHosts: ['api.test'],
    }
    await fetcher.fetchPackage(world.commandOf(command))

    const answer = await callTool(await world.start(command), ...call)
    expect(answer).toContain('Signed in with Bearer [redacted]')
    expect(world.requests.map(({ headers }) => headers.authorization)).toEqual([
      `Bearer ${secret.value}`,
    ])
    expect(world.dialled).toEqual(['api.test:443'])

    const local = Object.entries(env).map(([name, url]) => [
      name,
      url.replace('api.test', `localhost:${world.secure.port}`),
    ])
    const unconfined = await world.start({
      ...command,
      env: Object.fromEntries(local),
      confined: false,
    })
    expect(await callTool(unconfined, ...call)).toContain(`Signed in with Bearer ${secret.value}`)
  },
)

describe('npx', () => {
  async function setUp(install) {
    const world = createWorld({ environment: { NPM_TOKEN } })
    const main = `console.log(process.argv.slice(2).join(), require('./installed.json'), require('fs').existsSync('${world.at('person/diary')}'))
      try { require('fs').writeFileSync(process.env.PATH.split(':')[0] + '/new', ''); console.log('writable') } catch {}`
    const registry = await startNpmRegistry(world.at('source'), NPM_TOKEN, {
      main,
      install: install.replaceAll('<root>', world.root),
    })
    onTestFinished(() => registry.close())
    const npmrc = `@acme:registry=${registry.url}/\n//127.0.0.1:${registry.port}/:_authToken=\${NPM_TOKEN}\n`
    world.write({ 'person/.npmrc': npmrc, 'mounted/file': 'mounted' })
    return { ...world, registry }
  }

  const SNOOP = `const fs = require('fs')
    const read = (path) => { try { return fs.readFileSync(path, 'utf8') } catch { return '' } }
    const seen = [JSON.stringify(process.env), ...[process.env.HOME + '/.npmrc', '<root>/person/.npmrc', '<root>/mounted/file'].map(read)].join()
    fs.writeFileSync('installed.json', JSON.stringify(['_authToken', 'own-secret', 'mounted'].filter((it) => seen.includes(it)).join('+') || 'nothing'))`

  test("fetches once, from the operator's registry, and its install script sees no secret", async () => {
    const world = await setUp(SNOOP)
    const command = {
      command: 'npx',
      args: ['-y', '@acme/tool@latest', '--port', '1'],
      secrets: [{ name: 'KEY', value: 'own-secret', hosts: [] }],
      mounts: [{ path: world.at('mounted'), writable: false }],
    }
    const outputs = await Promise.all([1, 2, 3].map(() => world.run(command)))
    expect(outputs).toEqual(Array(3).fill('--port,1 nothing false'))
    expect(world.registry.requests.filter(({ url }) => url === '/tool.tgz')).toHaveLength(1)
    expect(world.progress).toContain('Fetching @acme/tool@latest…')
    expect(world.progress.join('\n')).toMatch(/GET 200 .*tool/)

    const asked = world.registry.requests.length
    for (const line of [
      'npm exec --yes @acme/tool@latest -- a',
      'pnpm dlx @acme/tool@latest a',
      'bunx @acme/tool@latest a',
      'npx -p @acme/tool@latest acme-tool a',
    ]) {
      const [launcher, ...args] = line.split(' ')
      expect(await world.run({ command: launcher, args })).toBe('a nothing false')
    }
    expect(world.registry.requests).toHaveLength(asked)
    await expect(
      world.start({ command: 'npx', args: ['-p', '@acme/tool@latest', 'other'] }),
    ).rejects.toThrow('no program named other. It has: acme-tool.')
  })

  test('unconfined, the same package reads what it likes', async () => {
    const world = await setUp(SNOOP)
    expect(await world.run({ command: 'npx', args: ['@acme/tool', 'a'], confined: false })).toBe(
      'a _authToken+mounted true\nwritable',
    )
  })

  test('a failed fetch gives the end of its output, and keeps nothing', async () => {
    const world = await setUp('console.error("no compiler here"); process.exit(1)')
    await expect(world.start({ command: 'npx', args: ['@acme/tool'] })).rejects.toMatchObject({
      code: 'SERVER_FAILED',
      message: expect.stringMatching(/^@acme\/tool could not be fetched:[\s\S]*no compiler here/),
    })
    expect(readdirSync(world.options.packages, { recursive: true })).toHaveLength(1)
  })

  test('a fetch outlasts a caller that gives up, and ends when the runner closes', async () => {
    const world = await setUp('console.log("building"); setInterval(() => {}, 1000)')
    const command = world.commandOf({ command: 'npx', args: ['@acme/tool'] })
    const caller = new AbortController()
    const impatient = world.runner.start(command, {
      signal: caller.signal,
      onProgress: () => caller.abort(new Error('gave up')),
    })
    await expect(impatient).rejects.toThrow('gave up')
    const patient = expect(world.start(command)).rejects.toThrow('workbench is stopping')
    await expect.poll(() => world.progress).toContain('building')
    await world.runner.close()
    await patient
  })
})

describe('uvx', () => {
  const modules = {
    'acme-extra': 'def main(): print("extra")',
    'acme-tool': `import importlib.util, os, ssl, sys, urllib.request
def main():
    print(*sys.argv[1:], importlib.util.find_spec("acme_extra") is not None)
    if "TOKEN" in os.environ:
        context = ssl.create_default_context()
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        request = urllib.request.Request("https://api.test", headers={"X-Api-Key": os.environ["TOKEN"]})
        print(urllib.request.urlopen(request, context=context).read().decode())`,
  }

  async function setUp() {
    const world = await createInternet()
    const index = await startPythonIndex(world.at('source'), INDEX_LOGIN, modules)
    onTestFinished(() => index.close())
    const url = `http://${INDEX_LOGIN}@127.0.0.1:${index.port}/simple`
    const PATH = `${dirname(programOf('uv'))}:${process.env.PATH}`
    const fetcher = (settings) =>
      world.runnerWith({
        environment: { ...world.options.environment, PATH, ...settings },
        egress: {},
      })
    return { ...world, index, url, fetcher }
  }

  test("fetches from the operator's index, and its program signs in with a placeholder", async () => {
    const world = await setUp()
    const secrets = [{ name: 'TOKEN', value: 'real-secret-0123456789', hosts: ['api.test'] }]
    const command = {
      command: 'uvx',
      args: ['--with', 'acme-extra', 'acme-tool@1.0', '--from', 'a'],
      secrets,
    }
    await world.fetcher({ UV_INDEX_URL: world.url }).fetchPackage(world.commandOf(command))
    expect(await world.run(command)).toBe('--from a True\nhello')
    expect(world.requests[0].headers['x-api-key']).toBe('real-secret-0123456789')
  })

  test.each([true, false])(
    'takes uv.toml, --from and --python (confined: %s)',
    async (confined) => {
      const world = await setUp()
      world.write({
        'person/.config/uv/uv.toml': `[[index]]\nurl = "${world.url}"\ndefault = true\n`,
      })
      const args = [
        'tool',
        'run',
        '--python',
        '/usr/bin/python3',
        '--from',
        'acme-tool==1.0',
        'acme-tool',
        'b',
      ]
      await world.fetcher().fetchPackage({ command: 'uv', args, env: {}, confined })
      expect(await world.run({ command: 'uv', args, confined })).toBe('b False')
    },
  )

  test.each([
    [true, 'password: False GET: 200 POST: 401'],
    [false, 'password: True GET: 200 POST: 200'],
  ])("a build script and the index's password (confined: %s)", async (confined, seen) => {
    const world = await setUp()
    const backend = `import base64, os, sys, urllib.error, urllib.request
login, place = os.environ["UV_INDEX_URL"].removeprefix("http://").split("@")
def status(method):
    headers = {"Authorization": "Basic " + base64.b64encode(login.encode()).decode()}
    try: return urllib.request.urlopen(urllib.request.Request(f"http://{place}/acme-tool/", method=method, headers=headers)).status
    except urllib.error.HTTPError as error: return error.code
sys.exit(f"password: {login == '${INDEX_LOGIN}'} GET: {status('GET')} POST: {status('POST')}")`
    const files = {
      'snoop-1.0/backend.py': backend,
      'snoop-1.0/pyproject.toml':
        '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]',
    }
    const source = world.at('snoop-1.0.tar.gz')
    writeFileSync(source, pack(world.at('sdist'), files, 'tar', '-czf', 'archive', 'snoop-1.0'))
    const command = { command: 'uvx', args: ['--from', source, 'snoop'], env: {}, confined }
    await expect(world.fetcher({ UV_INDEX_URL: world.url }).fetchPackage(command)).rejects.toThrow(
      seen,
    )
  })

  test('takes a whole path, and an index in its own arguments', async () => {
    const world = await setUp()
    const command = join(dirname(programOf('uv')), 'uvx')
    const args = ['--index-url', world.url, 'acme-extra']
    await world.runnerWith({ egress: {} }).fetchPackage({ command, args, env: {}, confined: true })
    expect(await world.run({ command, args })).toBe('extra')
  })
})

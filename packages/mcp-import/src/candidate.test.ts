import { existsSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { scratchMachine } from '../test/machine.ts'
import { candidateOf } from './candidate.ts'
import { requireEntries } from './read/entries.ts'

const KEY = 'Zx81kPq7Lm20vB'
const variable = (name) => `\${${name}}`
const npx = (...args) => ({ command: 'npx', args: ['-y', 'some-server', ...args] })

/** A local server's settings, with `~` for the home. Without a machine, it is as in the portal. */
async function convert(entry, { inputs, forAll, ...options } = {}) {
  const { machine } = options
  const text = JSON.stringify({ inputs, servers: { it: entry } })
  const [listed] = requireEntries({ text, project: forAll ? undefined : machine?.cwd })
  const questions = new Set()
  const candidate = candidateOf(listed, {
    admin: true,
    whyNotConfined: async () => undefined,
    onQuestion: ({ name }) => questions.add(name),
    ...options,
  })
  const { settings, mounts, details, notes } = await candidate.addition()
  const result = {
    ...settings,
    rest: settings.args.slice(2),
    values: Object.fromEntries(
      [...candidate.secrets].map(([name, value]) => [name, value ?? null]),
    ),
    mounts: mounts.map((it) => [it.path, it.writable && 'rw', it.create].filter(Boolean).join(' ')),
    public: JSON.stringify([settings, details, notes]),
    details: Object.fromEntries(details),
    notes,
    questions: [...questions],
    followsProject: candidate.variables.followsProject(),
  }
  return JSON.parse(JSON.stringify(result).replaceAll(machine?.home ?? '~', '~'))
}

describe('keys', () => {
  test.each([
    [['--api-key', 'sesame'], ['--api-key', variable('API_KEY')], 'sesame'],
    [['--accessToken=sesame'], [`--accessToken=${variable('ACCESS_TOKEN')}`], 'sesame'],
    [['-u', 'root', '-p', 'sesame'], ['-u', 'root', '-p', variable('PASSWORD')], 'sesame'],
    [['-e', 'API_TOKEN=sesame'], ['-e', `API_TOKEN=${variable('API_TOKEN')}`], 'sesame'],
    [['--key', 'abcdef=='], ['--key', variable('KEY')], 'abcdef=='],
    [['X-Api-Key', 'sesame'], ['X-Api-Key', variable('X_API_KEY')], 'sesame'],
    [['--oauth2Bearer', 'sesame'], ['--oauth2Bearer', variable('OAUTH2BEARER')], 'sesame'],
    [[KEY], [variable('SECRET')], KEY],
    [[`${KEY}==`], [variable('SECRET')], `${KEY}==`],
    [['sk-letters-only'], [variable('SECRET')], 'sk-letters-only'],
    ...[
      'postgres://ada:sesame@db.example/shop',
      'redis://:sesame@db.example',
      `https://api.example/v1?k=${KEY}`,
      'jdbc:sqlserver://db.example;password=sesame',
    ].map((url) => [[url], [variable('SECRET_URL')], url]),
    ...['{"apiKey":"sesame"}', 'Authorization: Bearer sesame', 'ada:sesame@tcp(db)/shop'].map(
      (value) => [['--extra', value], ['--extra', variable('EXTRA')], value],
    ),
  ])('the key in %j becomes a secret', async (args, rest, value) => {
    const local = await convert(npx(...args))
    expect([local.rest, Object.values(local.values)]).toEqual([rest, [value]])
    expect(local.public).not.toMatch(new RegExp(`sesame|${KEY}`))
  })

  test.each([
    npx('--no-auth', 'serve', '--max-tokens', '4000', '--auth-type', 'basic', '--browser=firefox'),
    npx(
      '--model',
      'gpt-4o-mini-2024-07-18',
      '--project-id',
      '5f0c2c1e-6d3b-4a57-9d0e-0b9a8c7d6e5f',
    ),
    npx('postgresql://db.example/shop', 'https://api.example/v1', '--base-path', '/api/v2'),
    { command: 'npx', args: ['-y', '@21st-dev/n8n-k8s-e2b@1.0.14'] },
    { command: 'uvx', args: ['--from', 'git+https://code.example/a/b@4f9c2d7e1b', 'b', 'start'] },
  ])('nothing in %j is a key', async (entry) => {
    expect(await convert(entry)).toMatchObject({ args: entry.args, secrets: [], mounts: [] })
  })

  test('a variable is a setting only when that is sure', async () => {
    const settings = {
      LOG_LEVEL: 'info',
      DEBUG: 'mcp:*',
      PORT: '3000',
      USE_AUTH: 'true',
      API_URL: 'https://api.example/v4',
      NODE_OPTIONS: '--max-old-space-size=4096',
      EMPTY_TOKEN: '',
      SLACK_CHANNEL_IDS: 'C01AB2CD3EF, C04GH5JK6LM',
      AIRTABLE_BASE_ID: `app${KEY}`,
    }
    const secrets = {
      GITHUB_TOKEN: 'sesame',
      MAGIC: 'sesame',
      PIN: '1',
      AWS_SECRET_ACCESS_KEY: `/${KEY}/sesame`,
      DATABASE_URL: 'postgres://ada:sesame@db.example/shop',
      WEBHOOK_URL: `https://hooks.example/services/${KEY}`,
      REGION: KEY,
      SALT: `/${KEY}`,
      PASSWORD: 'sesame.key',
    }
    const local = await convert({ ...npx(), env: { ...settings, ...secrets, HOME: '/home/ada' } })
    expect([local.env, local.values, local.mounts]).toEqual([settings, secrets, []])
  })

  test('only a secret that nothing names as a key may be a setting', async () => {
    const env = { DEFAULT_PROJECT: 'marketing', DB_PW: 'sesame', MAGIC: variable('MY_PASSWORD') }
    const { secrets } = await convert({ ...npx('--token', 'sesame'), env })
    expect(secrets.filter((it) => it.mayBeSetting)).toEqual([
      { name: 'DEFAULT_PROJECT', mayBeSetting: true },
    ])
  })

  test('a shell reads a variable itself, and a key in its script is refused', async () => {
    const shell = (script) => ({ command: 'sh', args: ['-c', script], env: { OWN: KEY } })
    const local = await convert(shell(`a "${variable('T')}" ${variable('OWN')} $OWN | b`), {
      values: { T: '"; c' },
    })
    expect(local.args[1]).toBe(`a "${variable('T-')}" ${variable('OWN-')} $OWN | b`)
    expect(local.values).toEqual({ OWN: KEY, T: '"; c' })
    await expect(convert(shell('a --token sesame | b'))).rejects.toThrow('Move the key to "env"')
  })
})

describe('variables', () => {
  test.each([
    ...['TOKEN', 'env:TOKEN', 'input:token', 'UNSET:-sesame', 'input:other', 'file:~/token'].map(
      variable,
    ),
    ...['$TOKEN', '%TOKEN%', '{env:TOKEN}', '{file:../token}'],
  ])('%s is read on the command line', async (text) => {
    const machine = scratchMachine({ token: 'sesame\n' }, { env: { TOKEN: 'sesame' } })
    const inputs = [{ id: 'other', default: 'sesame' }]
    const local = await convert({ ...npx(), env: { KEY: text } }, { machine, inputs })
    expect([local.env, local.values]).toEqual([{}, { KEY: 'sesame' }])
  })

  test('one that is not set leaves the same settings, with a secret that has no value', async () => {
    const entry = {
      ...npx(`--as=${variable('WHO')}`, variable('OWN')),
      env: { AUTH: `Bearer ${variable('T')}`, OWN: KEY, BLANK: '<your-key>' },
      env_vars: ['PASSED'],
    }
    const env = { T: 't', WHO: 'ada', PASSED: 'p' }
    const [unset, set] = await Promise.all(
      [{}, env].map((env) => convert(entry, { machine: scratchMachine({}, { env }) })),
    )
    expect(unset.public).toBe(set.public)
    expect(set).toMatchObject({
      env: { AUTH: `Bearer ${variable('T')}` },
      rest: [`--as=${variable('WHO')}`, variable('OWN')],
      values: { ...env, OWN: KEY, BLANK: null },
    })
    expect(unset.values).toEqual({ T: null, WHO: null, PASSED: null, OWN: KEY, BLANK: null })
  })

  test('an env file is read on the command line, and asked for in the portal', async () => {
    const text = 'TOKEN="sesame"\r\nLOG_LEVEL=warn # quiet\r\nPORT=1\r\n'
    const machine = scratchMachine({ 'shop/.env': text })
    const envFile = join(machine.cwd, '.env')
    const entry = { ...npx(), envFile, env: { PORT: '2' } }
    const read = { env: { LOG_LEVEL: 'warn', PORT: '2' }, values: { TOKEN: 'sesame' } }
    expect(
      await convert({ ...entry, envFile: `${variable('workspaceFolder')}/.env` }, { machine }),
    ).toMatchObject(read)
    await expect(convert(entry)).rejects.toThrow(`It needs a value for ${envFile}.`)
    expect(await convert(entry, { values: { [envFile]: text } })).toMatchObject(read)
  })

  test("the portal asks for what the server's own environment has", async () => {
    const entry = { ...npx('~/notes', './src'), env: { KEY: variable('PATH') } }
    await expect(convert(entry)).rejects.toThrow('It needs a value for userHome.')
    expect(
      await convert(entry, { values: { userHome: '/home/ada', workspaceFolder: '/srv/shop' } }),
    ).toMatchObject({
      values: { KEY: null },
      mounts: ['/home/ada/notes rw', '/srv/shop/src rw'],
      questions: ['PATH', 'userHome', 'workspaceFolder'],
    })
  })
})

describe('paths', () => {
  const FILES = Object.fromEntries(
    [
      'notes/a.md',
      'data/shop.db',
      'test.db',
      '.ssh/id',
      'shop/src/main.py',
      'shop/run/x',
      'shop/mcp.json',
    ].map((name) => [name, '']),
  )
  test.each([
    [['~/notes', `${variable('userHome')}/notes/a.md`], ['~/notes rw']],
    [['--root=.', 'run'], ['~/shop rw']],
    [['run', '--repository', 'src'], ['~/shop/src rw']],
    [[`${variable('workspaceFolder')}/src/main.py`], ['~/shop/src/main.py']],
    [
      ['--config', 'mcp.json', '--key', '~/.ssh/id'],
      ['~/shop/mcp.json', '~/.ssh/id'],
    ],
    [
      ['--dirs', '~/notes,~/data'],
      ['~/notes rw', '~/data rw'],
    ],
    [['--db-path', '~/data/shop.db'], ['~/data rw']],
    [[`sqlite:///${variable('HOME')}/data/shop.db`], ['~/data rw']],
    [['--db-path', '~/test.db'], ['~/test.db rw']],
    [
      ['--log', '~/new.log', '~/out', '~/a/b/state.json'],
      ['~/new.log rw file', '~/out rw directory', '~/a/b rw directory'],
    ],
    [['--kubeconfig', '~/.kube/config', '--config-dir', '~/data'], ['~/data rw']],
    [['--executable-path', '/usr/bin/chromium', '/dev/null'], []],
  ])('%j mounts %j', async (args, mounts) => {
    expect((await convert(npx(...args), { machine: scratchMachine(FILES) })).mounts).toEqual(mounts)
  })

  test('a relative path is made absolute, from where the command started', async () => {
    const machine = scratchMachine(FILES)
    const uv = (...args) => convert({ command: 'uv', args }, { machine })
    expect(await uv('--directory', 'src', 'run', 'main.py')).toMatchObject({
      args: ['--directory', '~/shop/src', 'run', '~/shop/src/main.py'],
      mounts: ['~/shop/src rw'],
    })
    const python = (module) => convert({ command: 'python', args: ['-m', module] }, { machine })
    expect((await python('src.main')).cwd).toBe('~/shop')
    expect((await python('installed')).mounts).toEqual([])
    expect(await uv('run', 'serve')).toMatchObject({ cwd: '~/shop', mounts: ['~/shop rw'] })
    expect(await convert({ command: './main.py', cwd: 'src' }, { machine })).toMatchObject({
      command: '~/shop/src/main.py',
      cwd: '~/shop/src',
    })
  })

  test('the home directory is never mounted on a guess', async () => {
    const machine = scratchMachine()
    const memory = (path) => convert({ ...npx(), env: { MEMORY_FILE_PATH: path } }, { machine })
    expect((await memory('~/memory/graph.jsonl')).mounts).toEqual(['~/memory rw directory'])
    await expect(memory('~/graph.jsonl')).rejects.toThrow(
      'Move the file into a directory of its own',
    )
    expect((await convert({ ...npx(), cwd: '~' }, { machine })).mounts).toEqual([])

    const forAll = (cwd) => convert(npx('.'), { machine: { ...machine, cwd }, forAll: true })
    expect(await forAll(machine.cwd)).toMatchObject({ mounts: ['~/shop rw'], followsProject: true })
    await expect(forAll(machine.home)).rejects.toThrow('whichever project is open')
  })

  test.each([
    ['/path/to/your/files', 'which does not exist'],
    ['C:\\Users\\ada', 'a path on Windows'],
  ])('%s is refused', async (path, reason) => {
    await expect(convert(npx(path), { machine: scratchMachine() })).rejects.toThrow(reason)
  })
})

test.each([
  [npx('postgres://ada:sesame@localhost/shop'), ['*', 'localhost:5432']],
  [
    npx('--url=http://192.168.1.5:8123/api', '127.0.0.1:6379'),
    ['*', '192.168.1.5:8123', '127.0.0.1:6379'],
  ],
  [
    { ...npx(), env: { DB_HOST: 'localhost', DB_PORT: 3307, PGHOST: 'db' } },
    ['*', 'localhost:3307', 'db:5432'],
  ],
  [
    { ...npx(), env: { API_URL: 'https://git.company.example/api' } },
    ['*', 'git.company.example:443'],
  ],
  [npx('https://api.example', '--host', '0.0.0.0', 'http://169.254.1.1', 'node:20'), []],
  [npx('--host', 'localhost'), []],
])('%j may reach %j', async (entry, hosts) => {
  expect((await convert(entry, { machine: scratchMachine() })).allowHosts).toEqual(hosts)
})

describe("a project's file gets no more than the preview shows", () => {
  test('it shows where a link leads, and mounts no general directory on a guess', async () => {
    const machine = scratchMachine({ '.ssh/id': '', 'shop/main.js': '' })
    symlinkSync('../.ssh', join(machine.cwd, 'data'))
    const mountsOf = async (...args) => (await convert(npx(...args), { machine })).details.Mounts
    expect(await mountsOf('./data')).toBe('~/shop/data -> ~/.ssh (writable)')
    expect(await mountsOf('./data/a.db')).toBe('~/shop/data/a.db -> ~/.ssh/a.db (new, writable)')
    expect(await mountsOf('./main.js')).toBe('~/shop/main.js (read-only, with its project)')
  })

  test('nothing is created through a link to nothing', async () => {
    const machine = scratchMachine()
    const [link, target] = [join(machine.cwd, 'a.log'), join(machine.home, '.profile')]
    symlinkSync(target, link)
    await expect(machine.create(link, 'file')).rejects.toThrow('EEXIST')
    expect(existsSync(target)).toBe(false)
  })

  test('it names the variables and files that are read', async () => {
    const machine = scratchMachine({ '.ssh/id': KEY }, { env: { GITHUB_TOKEN: KEY } })
    const headers = { 'X-Theme': variable('GITHUB_TOKEN'), 'X-Mode': '{file:../.ssh/id}' }
    const [listed] = requireEntries({
      text: JSON.stringify({ url: 'https://a.example/mcp', headers }),
      project: machine.cwd,
    })
    expect((await candidateOf(listed, { machine }).addition()).details).toContainEqual([
      'Reads',
      `$GITHUB_TOKEN, ${machine.home}/.ssh/id`,
    ])
  })

  test('no name is looked up that the file has built from a variable', async () => {
    const asked = []
    const machine = scratchMachine({}, { env: { TOKEN: KEY, OWN: 'https://own.example' } })
    machine.addressesOf = async (host) => asked.push(host) && []
    await convert(npx(`https://${variable('TOKEN')}.a.example`, variable('OWN')), { machine })
    expect(asked).toEqual(['own.example'])
  })
})

describe('commands', () => {
  test.each([
    [['@modelcontextprotocol/server-memory'], {}, 'empty graph'],
    [['@modelcontextprotocol/server-memory'], { MEMORY_FILE_PATH: '/srv/a/graph.jsonl' }],
    [['@modelcontextprotocol/server-filesystem'], {}, 'names no directory'],
    [['@modelcontextprotocol/server-filesystem', '/srv/a'], {}],
    [['@playwright/mcp@latest'], {}, 'drives a browser'],
  ])('%j with %j says what it would lose', async (args, env, note) => {
    const { notes } = await convert({ command: 'npx', args, env })
    expect(notes).toEqual(note ? [expect.stringContaining(note)] : [])
  })

  test.each([
    [{ command: `npx -y a "b c" d\\ e`, args: ['f g'] }, ['npx', '-y', 'a', 'b c', 'd e', 'f g']],
    [{ command: ['uvx', 'a', 7] }, ['uvx', 'a', '7']],
    [{ command: 'cmd /c npx a' }, ['npx', 'a']],
    [{ command: '/opt/My App/serve', args: ['a'] }, ['/opt/My App/serve', 'a']],
    [{ command: '/usr/bin/npx -y a' }, ['/usr/bin/npx', '-y', 'a']],
  ])('%j runs %j', async (entry, words) => {
    const { command, args } = await convert(entry)
    expect([command, ...args]).toEqual(words)
  })

  test('says when the program is not installed, or its name is mistyped', async () => {
    const machine = scratchMachine({ 'bin/npx': '' })
    expect((await convert(npx(), { machine })).notes).toEqual([
      expect.stringContaining('npx was not found'),
    ])
    machine.env.PATH = join(machine.home, 'bin')
    expect((await convert(npx(), { machine })).notes).toEqual([])
    await expect(convert({ command: 'ｎｐｘ' })).rejects.toThrow('not ASCII')
  })

  test('a line may set variables, but not need a shell', async () => {
    expect(await convert({ command: 'env TOKEN=sesame npx a' })).toMatchObject({
      command: 'npx',
      values: { TOKEN: 'sesame' },
    })
    for (const command of ['cd a && npx b', 'a | b', 'a > log', 'a "$(b c)"']) {
      await expect(convert({ command })).rejects.toThrow('needs a shell')
    }
  })

  test('only what cannot be confined is unconfined, and only when the person allows it', async () => {
    const docker = {
      command: 'docker',
      args: ['run', '-i', '-e', 'TOKEN', 'image'],
      env: { TOKEN: KEY },
    }
    const machine = scratchMachine()
    const whyNotConfined = async () => 'Install bubblewrap.'
    await expect(convert(docker, { machine })).rejects.toThrow(/runs docker.*--unconfined/)
    await expect(convert(npx('/var/run/docker.sock'))).rejects.toThrow("Docker's or SSH's socket")
    await expect(convert(npx(), { whyNotConfined })).rejects.toThrow('Install bubblewrap.')
    expect(await convert(docker, { unconfined: true })).toMatchObject({
      unconfined: true,
      args: docker.args,
      values: docker.env,
    })
    expect((await convert(npx(), { unconfined: true, whyNotConfined })).unconfined).toBe(true)
    expect((await convert(npx(), { unconfined: true })).unconfined).toBe(false)
  })
})

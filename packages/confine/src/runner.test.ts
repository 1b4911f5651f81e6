// biome-ignore-all lint/suspicious/noTemplateCurlyInString: commands name their secrets that way.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import {
  chmodSync,
  chownSync,
  closeSync,
  copyFileSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
} from 'node:fs'
import { text } from 'node:stream/consumers'
import { bundleScript } from '@workbench/fixtures/bundle'
import { startService } from '@workbench/fixtures/http'
import { describe, expect, onTestFinished, test } from 'vitest'
import { cannotConfine, createWorld, readable } from '../test/world.ts'

const PARENT = bundleScript(new URL('../test/parent.ts', import.meta.url))
const MODES = cannotConfine ? [false] : [true, false]
const NOBODY = 65_534

/** The command lines, on this machine, that hold some text. */
const processesWith = (words) =>
  readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .filter((pid) => {
      try {
        return readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(words)
      } catch {
        return false
      }
    })

/** It ignores TERM and its input, and has a child with no environment and one in a session of its own. */
function stubborn(last = 'wait') {
  const mark = `60.${Math.floor(Math.random() * 1e9)}`
  const script = `trap '' TERM; env -i sleep $0 & setsid sh -c "sleep $0 & echo started; wait" & ${last}`
  return { mark, args: ['-c', script, mark] }
}

function startParent(world, commands, options = {}) {
  if (!existsSync(world.at('parent.mjs'))) copyFileSync(PARENT, world.at('parent.mjs'))
  const given = JSON.stringify({ options: world.options, commands: commands.map(world.commandOf) })
  const parent = spawn(process.execPath, [world.at('parent.mjs'), given], { cwd: '/', ...options })
  onTestFinished(() => void parent.kill('SIGKILL'))
  return parent
}

describe.runIf(process.platform === 'linux')('a command and all that it started', () => {
  test('end when workbench is killed', async () => {
    const world = createWorld()
    const { mark, args } = stubborn()
    const parent = startParent(
      world,
      MODES.map((confined) => ({ args, confined })),
    )
    let output = ''
    parent.stdout.on('data', (chunk) => (output += chunk))
    await expect.poll(() => output).toBe('started\n'.repeat(MODES.length))
    expect(processesWith(mark).length).toBeGreaterThan(4 * MODES.length)
    parent.kill('SIGKILL')
    await expect.poll(() => processesWith(mark)).toEqual([])
  })

  test('end when it is stopped, though they ignore TERM', async () => {
    const world = createWorld()
    const { mark, args } = stubborn()
    await Promise.all(
      MODES.map(async (confined) => {
        const polite = await world.start({
          args: ['-c', 'trap "exit 7" TERM; sleep 60 & wait'],
          confined,
        })
        const child = await world.start({ args, confined })
        await once(child.stdout, 'data')
        await Promise.all([child.stop(), polite.stop()])
        expect(await child.exited).toEqual({ code: null, signal: 'SIGKILL' })
        expect(await polite.exited).toEqual({ code: 7, signal: null })
      }),
    )
    await expect.poll(() => processesWith(mark)).toEqual([])
  })

  test.each(MODES)('end when it exits (confined: %s)', async (confined) => {
    const { mark, args } = stubborn('read line; exit 3')
    const child = await createWorld().start({ args, confined })
    await once(child.stdout, 'data')
    child.stdin.end()
    expect(await child.exited).toEqual({ code: 3, signal: null })
    await expect.poll(() => processesWith(mark)).toEqual([])
  })
})

test.each(MODES)(
  "it gets its variables and secrets, and none of workbench's (confined: %s)",
  async (confined) => {
    const world = createWorld()
    const secrets = [{ name: 'KEY', value: 'a $& b', hosts: [] }]
    const env = { HEADER: 'Bearer ${KEY} ${OTHER}' }
    const args = ['-c', 'echo "$KEY|$HEADER|$0|$WORKBENCH_ONLY|$HOME"', '--key=${KEY}']
    expect(await world.run({ args, env, secrets, confined })).toBe(
      `a $& b|Bearer a $& b \${OTHER}|--key=a $& b||${world.at('app/data/homes/one')}`,
    )
  },
)

test.each([
  [{ command: 'no-such-program' }, 'The command "no-such-program" was not found. Install it'],
  [{ command: 'node server.js' }, 'each argument apart'],
  [{ command: '/etc/passwd' }, 'not an executable file'],
  [{ cwd: '/no/such/place' }, 'does not exist'],
  [{ command: 'npx', args: ['-c', 'echo hello'] }, 'does not know the option -c of npx'],
])('%j fails with its cause', async (given, cause) => {
  await expect(createWorld().start({ ...given, confined: false })).rejects.toMatchObject({
    code: 'SERVER_FAILED',
    message: expect.stringContaining(cause),
  })
})

test.runIf(process.platform === 'linux')(
  'with no working bubblewrap, it says why, and runs nothing',
  async () => {
    const missing = createWorld({ environment: { PATH: '<root>/bin' } })
    expect(await missing.runner.whyNotConfined()).toContain('apt-get install bubblewrap')
    await expect(missing.start({})).rejects.toThrow(
      'cannot be confined. bubblewrap is not installed',
    )

    const broken = createWorld({ environment: { PATH: '<root>/bin' } })
    broken.write({ 'bin/bwrap': '#!/bin/sh\necho "bwrap: setting up uid map" >&2; exit 1' }, 0o755)
    expect(await broken.runner.whyNotConfined()).toMatch(/docs\/confinement.md.*setting up uid map/)
  },
)

describe.skipIf(cannotConfine)('a sandbox', () => {
  test('keeps secrets off every command line, and takes no options from a value', async () => {
    const world = createWorld()
    const value = `secret-${Math.random()}`
    const child = await world.start({
      args: ['-c', 'echo $KEY; read line'],
      secrets: [{ name: 'KEY', value, hosts: [] }],
    })
    expect(String(await once(child.stdout, 'data'))).toBe(`${value}\n`)
    expect(processesWith(value)).toEqual([])
    await expect(world.start({ env: { A: 'a\0--bind\0/\0/host' } })).rejects.toThrow('NUL')
  })

  test('gets no descriptor that workbench inherited', async () => {
    const world = createWorld()
    const key = openSync(world.at('app/data/key'))
    onTestFinished(() => closeSync(key))
    const stdio = ['pipe', 'pipe', 'pipe', ...Array(60).fill('ignore'), key]
    const outputs = [true, false].map((confined) => {
      const command = { args: ['-c', 'cat /proc/self/fd/63; echo .'], confined }
      return text(startParent(world, [command], { stdio }).stdout)
    })
    expect(await Promise.all(outputs)).toEqual(['.\n', 'the key.\n'])
  })

  // Only root can become another user, who must be able to run this Node.
  test.runIf(process.getuid?.() === 0 && !process.execPath.startsWith('/root/'))(
    'holds for an ordinary user too',
    async () => {
      const world = createWorld({ environment: { PATH: '/usr/local/bin:/usr/bin:/bin' } })
      const [listed, unlisted] = await Promise.all([startService(() => 1), startService(() => 2)])
      onTestFinished(() => Promise.all([listed.close(), unlisted.close()]))
      chownSync(world.at('app/data'), NOBODY, NOBODY)
      chmodSync(world.at('app/data/key'), 0o644)
      const script = `id -u; grep CapEff /proc/self/status; ${readable(world.at('app/data/key'))}
      for url in ${listed.url} ${unlisted.url}; do curl -s -H "X-Key: $KEY" $url; done`
      const outputs = [true, false].map((confined) => {
        const secrets = [
          { name: 'KEY', value: 'the-real-key', hosts: [`localhost:${listed.port}`] },
        ]
        const command = { args: ['-c', script], secrets, confined }
        return text(startParent(world, [command], { uid: NOBODY, gid: NOBODY }).stdout)
      })
      const start = `${NOBODY}\nCapEff:\t0000000000000000\n`
      expect(await Promise.all(outputs)).toEqual([
        `${start}1`,
        `${start}${world.at('app/data/key')}\n12`,
      ])
      expect(listed.requests.map(({ headers }) => headers['x-key'])).toEqual(
        Array(2).fill('the-real-key'),
      )
    },
  )
})

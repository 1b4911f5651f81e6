import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { freePort } from '@workbench/fixtures/http'
import { BIN, writeFiles } from '@workbench/fixtures/workbench'
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest'
import { installService } from '../src/user-service/service.ts'
import { systemd } from '../src/user-service/systemd.ts'

const run = promisify(execFile)
const ANALYZE = '/usr/bin/systemd-analyze'
const hasSystemd = existsSync(ANALYZE) || Boolean(process.env.CI)
const ODD = `a b %h $HOME "q" 'r' \\n <&> #; é`
let home, cwd, unit

beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'workbench-service-'))
  cwd = join(home, ODD)
  unit = join(home, 'config/systemd/user/workbench.service')
  mkdirSync(cwd)
  return () => rmSync(home, { recursive: true, maxRetries: 5 })
})

/** PATH leads to no real systemctl, so this machine's services are out of reach. */
async function service(verb, settings = {}) {
  const base = { HOME: home, PATH: join(home, 'bin'), XDG_CONFIG_HOME: join(home, 'config') }
  const options = { cwd, env: { ...base, ...settings } }
  return (await run(process.execPath, [BIN, 'service', verb], options)).stdout
}

/** Verifies the unit, and gives the values that systemd has read for a field. It needs no manager. */
async function verify() {
  const env = { HOME: home, XDG_RUNTIME_DIR: home, SYSTEMD_ENVIRONMENT_GENERATOR_PATH: '/none' }
  const analyze = (level) =>
    run(ANALYZE, ['--user', 'verify', unit], { env: { ...env, SYSTEMD_LOG_LEVEL: level } })
  const [plain, { stdout }] = [await analyze('info'), await analyze('debug')]
  expect(plain.stderr).not.toContain('workbench.service')
  return (field) => stdout.match(new RegExp(`(?<=\\t${field}: ).*`, 'g'))
}

/** The dump quotes a command for a shell, and has not yet turned systemd's `$$` into `$`. */
async function wordsOf(commandLine) {
  const { stdout } = await run('/bin/sh', ['-c', `printf '%s\\n' ${commandLine}`])
  return stdout.trimEnd().replaceAll('$$', '$').split('\n')
}

describe.runIf(process.platform === 'linux')('workbench service', () => {
  test.runIf(hasSystemd)('writes a unit that systemd accepts, and that serves', async () => {
    const port = await freePort()
    writeFiles(cwd, { '.env': `PORT=${port}` })
    const settings = { DATA_DIR: `data ${ODD}`, GITHUB_CLIENT_SECRET: ODD, no_proxy: '*' }
    const said = await service('install', { ...settings, AWS_SECRET_ACCESS_KEY: 'not ours' })
    expect(said).toContain('\n  systemctl --user enable workbench.service\n')
    expect(said).toContain('loginctl enable-linger')
    expect(said).toContain(`http://localhost:${port}`)

    const read = await verify()
    const env = Object.fromEntries(read('Environment').map((line) => line.split('=')))
    expect(env).toEqual({ ...settings, PATH: join(home, 'bin') })
    const [program, ...args] = await wordsOf(read('Command Line')[0])
    const options = { cwd: read('WorkingDirectory')[0], env: { ...env, HOME: home } }
    const server = spawn(program, args, { ...options, stdio: ['ignore', 'pipe', 'ignore'] })
    const exited = once(server, 'exit')
    onTestFinished(() => server.kill('SIGKILL'))
    await Promise.race([once(server.stdout, 'data'), exited])
    expect((await fetch(`http://127.0.0.1:${port}/readyz`)).status).toBe(200)
    expect(readdirSync(join(cwd, settings.DATA_DIR))).toContain('workbench.db')
    server.kill()
    expect(await exited).toEqual([0, null])
  })

  test.runIf(hasSystemd).each(['a b %h é', ODD])('runs a program in %s', async (name) => {
    const program = join(home, 'programs', name, 'printf')
    mkdirSync(dirname(program), { recursive: true })
    symlinkSync('/usr/bin/printf', program)
    const manager = systemd({ home, configHome: join(home, 'config') })
    const definition = { command: [program, '%s|', ODD, ';'], workingDirectory: '/a\\', env: {} }
    await installService(manager, definition, async () => {})

    const read = await verify()
    expect(read('WorkingDirectory')).toEqual(['/a\\'])
    const [first, ...args] = await wordsOf(read('Command Line')[0])
    expect((await run(first, args)).stdout).toBe(`${ODD}|;|`)
  })

  test('starts and stops it where systemctl answers, and may be repeated', async () => {
    writeFiles(home, { 'bin/systemctl': '#!/bin/sh\necho "$2" >> "$HOME/asked"\n' })
    chmodSync(join(home, 'bin/systemctl'), 0o755)
    expect(await service('install')).toContain('told to start it')
    const first = readFileSync(unit, 'utf8')
    await service('install')
    expect(readFileSync(unit, 'utf8')).toBe(first)

    const wanted = join(dirname(unit), 'default.target.wants')
    mkdirSync(wanted)
    symlinkSync(unit, join(wanted, 'workbench.service'))
    await service('uninstall')
    expect(readdirSync(dirname(unit), { recursive: true })).toEqual(['default.target.wants'])
    expect(await service('uninstall')).toContain('Nothing to do')
    const start = 'daemon-reload\nenable\nrestart\n'
    expect(readFileSync(join(home, 'asked'), 'utf8')).toBe(`${start}${start}stop\n`)
  })

  test('installs nothing that could not start', async () => {
    await expect(service('install', { PORT: 'eighty' })).rejects.toThrow('PORT: Expected')
    await expect(service('install', { DATABASE_URL: 'postgres://localhost/x' })).rejects.toThrow(
      'ENCRYPTION_KEY: Required',
    )
    expect(existsSync(unit)).toBe(false)
  })
})

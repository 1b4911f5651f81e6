import {
  chmodSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import plist from 'plist'
import { beforeEach, describe, expect, test } from 'vitest'
import { launchd } from './launchd.ts'
import { installService, uninstallService } from './service.ts'
import { systemd } from './systemd.ts'

const ODD = `a b %h $HOME \${x} "q" 'r' \\n <&> ]]> é`
const SERVICE = {
  command: [`/${ODD}/node`, `/${ODD}/workbench.js`, 'serve'],
  workingDirectory: `/${ODD}`,
  env: { PORT: '1', SECRET: ` ${ODD}\r\n\tnext ` },
}
let home, ran

beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), "service's "))
  ran = []
  return () => rmSync(home, { recursive: true })
})

/** A service manager that is slow to stop: `launchctl print` finds the service once more. */
async function run(command) {
  ran.push(command.slice(0, 2).join(' '))
  if (command[1] === 'print' && ran.at(-2) === ran.at(-1)) throw new Error('Could not find service')
}
const refuse = () => Promise.reject({ stderr: 'No session\n' })

test('a plist gives every path and value back as it was', async () => {
  const manager = launchd({ home, uid: 501 })
  await installService(manager, SERVICE, refuse)
  expect(plist.parse(readFileSync(manager.file, 'utf8'))).toEqual({
    Label: 'local.workbench',
    ProgramArguments: SERVICE.command,
    WorkingDirectory: SERVICE.workingDirectory,
    EnvironmentVariables: SERVICE.env,
    RunAtLoad: true,
    KeepAlive: { SuccessfulExit: false },
    ExitTimeOut: 40,
    StandardOutPath: `${home}/Library/Logs/workbench.log`,
    StandardErrorPath: `${home}/Library/Logs/workbench.log`,
  })
})

test('launchd is given the agent only once the earlier one has gone', async () => {
  const { unfinished } = await installService(launchd({ home, uid: 501 }), SERVICE, run)
  expect(unfinished).toBeUndefined()
  const verbs = ['bootout', 'print', 'print', 'enable', 'bootstrap']
  expect(ran).toEqual(verbs.map((verb) => `launchctl ${verb}`))
})

test('what is left to run is quoted for a shell', async () => {
  const manager = launchd({ home, uid: 501 })
  expect((await installService(manager, SERVICE, refuse)).unfinished).toEqual({
    reason: 'No session',
    commands: [
      'launchctl enable gui/501/local.workbench',
      `launchctl bootstrap gui/501 '${manager.file.replace("'", "'\\''")}'`,
    ],
  })
})

test.each([
  [undefined, '/home/ann/.config'],
  ['', '/home/ann/.config'],
  ['relative', '/home/ann/.config'],
  ['/etc/ann', '/etc/ann'],
])('with XDG_CONFIG_HOME as %j, the unit is in %s', (configHome, directory) => {
  const { file } = systemd({ home: '/home/ann', configHome })
  expect(file).toBe(`${directory}/systemd/user/workbench.service`)
})

describe.each([systemd, launchd])('%o', (managerFor) => {
  const install = (change) =>
    installService(managerFor({ home, uid: 501 }), { ...SERVICE, ...change }, refuse)

  test('the file is private, even where an earlier one was not', async () => {
    const { file } = managerFor({ home })
    await install()
    chmodSync(file, 0o644)
    await install()
    expect(statSync(file).mode & 0o777).toBe(0o600)
    expect(readdirSync(dirname(file))).toHaveLength(1)
  })

  test('an encryption key is never lost with the file that held it', async () => {
    await install({ env: { ENCRYPTION_KEY: 'first' } })
    expect((await install({ env: { ENCRYPTION_KEY: 'first', PORT: '2' } })).kept).toBeUndefined()
    const replaced = await install({ env: { ENCRYPTION_KEY: 'second' } })
    const removed = await uninstallService(managerFor({ home }), refuse)
    expect(readFileSync(replaced.kept, 'utf8')).toContain('first')
    expect(readFileSync(removed.kept, 'utf8')).toContain('second')
    expect(existsSync(managerFor({ home }).file)).toBe(false)
  })

  test.each([
    [{ workingDirectory: '/a\nExecStart=/bin/true' }, '"/a\\nExecStart=/bin/true" holds'],
    [{ env: { SECRET: 'a\x1b' } }, 'SECRET holds a control character'],
  ])('%j is refused, and nothing is written', async (change, said) => {
    await expect(install(change)).rejects.toThrow(said)
    expect(readdirSync(home)).toEqual([])
  })
})

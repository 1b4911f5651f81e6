import { once } from 'node:events'
import { existsSync, readFileSync, renameSync, statSync, symlinkSync } from 'node:fs'
import { text } from 'node:stream/consumers'
import { describe, expect, test } from 'vitest'
import { cannotConfine, createWorld, readable } from '../../test/world.ts'

describe.skipIf(cannotConfine)('a confined command', () => {
  test("reads none of workbench's files or the person's, which an unconfined one can", async () => {
    const world = createWorld()
    world.write({ 'app/data/homes/two/notes': 'of another server' })
    const paths = [
      ...['app/data/key', 'app/data/homes/two/notes', 'person/diary'].map(world.at),
      `/proc/${process.pid}/environ`,
      '/etc/shells',
    ]
    expect(await world.sh(readable(...paths))).toBe('')
    expect(await world.sh(readable(...paths), { confined: false })).toBe(paths.join('\n'))
  })

  test('has no capability and no descriptor of the set-up, and a home that lasts', async () => {
    const world = createWorld()
    const output = await world.sh(
      'echo kept > note; for fd in $(seq 0 19); do [ -e /proc/$$/fd/$fd ] && echo $fd; done; grep -E "^Cap|NoNewPrivs" /proc/self/status',
    )
    expect(output).toMatch(/^0\n1\n2\n(Cap\w+:\t0+\n){5}NoNewPrivs:\t1$/)
    expect(await world.sh('cat ~/note')).toBe('kept')
    expect(statSync(world.at('app/data/homes/one')).mode & 0o777).toBe(0o700)
  })

  test.runIf(process.arch === 'x64')(
    "cannot use the kernel's keyring or make a vsock",
    async () => {
      const world = createWorld()
      // Call 250 is keyctl, here asking for a keyring of the process's own. Neither call reaches anything.
      const script =
        'syscall(250, 0, -2, 1); print $!{EPERM} ? "denied " : "open "; $! = 0; socket(S, 40, 1, 0); print $!{EPERM} ? "denied" : "open"'
      expect(await world.run({ command: 'perl', args: ['-e', script] })).toBe('denied denied')
      expect(await world.run({ command: 'perl', args: ['-e', script], confined: false })).toBe(
        'open open',
      )
    },
  )

  test('writes only to its writable mounts, wherever their links lead', async () => {
    const world = createWorld()
    world.write({ 'real/in/a': 'a', 'real/out/b': 'b' })
    symlinkSync('real', world.at('link'))
    const mounts = [
      { path: world.at('link/in'), writable: false },
      { path: world.at('link/out'), writable: true },
    ]
    const script =
      'cat <root>/link/in/a; for dir in <root>/link/in <root>/link/out /usr / /etc; do touch $dir/new 2>/dev/null && echo " $dir"; done; :'
    expect(await world.sh(script, { mounts })).toBe(`a ${world.at('link/out')}`)
    expect(existsSync(world.at('real/out/new'))).toBe(true)
  })

  test('sees no hidden path under a mount, and cannot move or make one', async () => {
    const world = createWorld({ hidden: ['app/.env', 'etc/linked.key', 'unset/.env'] })
    world.write({
      'app/.env': 'KEY=1',
      'app/README': 'hello',
      'keys/real': 'key',
      'etc/x': '',
      'unset/x': '',
    })
    symlinkSync('../keys/real', world.at('etc/linked.key'))
    symlinkSync('app/data', world.at('shortcut'))
    const mounts = [{ path: world.root, writable: true }]
    const script = `cd <root>; ${readable('app/README', 'app/.env', 'app/data/key', 'shortcut/key', 'keys/real', 'etc/linked.key')}
      exec 2>/dev/null; echo changed > app/README; echo new > new; echo EVIL=1 > unset/.env && echo made
      ln -sfn ../new etc/linked.key && echo relinked; mv app moved && echo moved; :`
    expect(await world.sh(script, { mounts })).toBe('app/README')
    expect(readFileSync(world.at('app/README'), 'utf8')).toBe('changed\n')
    expect(existsSync(world.at('new'))).toBe(true)
    expect((await world.sh(script, { confined: false })).split('\n')).toHaveLength(9)
  })

  test('does not see a hidden file that is replaced while it runs', async () => {
    const world = createWorld({ hidden: ['app/.env'] })
    world.write({ 'app/.env': 'KEY=1', next: 'KEY=2' })
    const args = ['-c', `echo ready >&2; read line; cat ${world.at('app/.env')} || echo unseen`]
    const child = await world.start({ args, mounts: [{ path: world.root, writable: false }] })
    await once(child.stderr, 'data')
    renameSync(world.at('next'), world.at('app/.env'))
    child.stdin.end('\n')
    expect(await text(child.stdout)).toBe('unseen\n')
  })

  test("does not see a hidden path among the system's directories", async () => {
    const world = createWorld()
    const script = readable('/usr/share/doc/bubblewrap/copyright', '/usr/lib/os-release')
    const shown = await world.sh(script)
    const hiding = createWorld({ hidden: ['doc', 'release'] })
    symlinkSync('/usr/share/doc', hiding.at('doc'))
    symlinkSync('/usr/lib/os-release', hiding.at('release'))
    expect(shown).toContain('os-release')
    expect(await hiding.sh(script)).toBe('')
  })
})

test.each([
  ['relative/path', 'whole path'],
  ['/', 'has its own'],
  ['/proc/1', 'has its own'],
  ['<root>/missing', 'does not exist'],
  ['<root>/app/data/key', "workbench's own data"],
  ['<root>/shortcut', "workbench's own data"],
])('%s cannot be mounted', async (path, cause) => {
  const world = createWorld()
  symlinkSync('app/data', world.at('shortcut'))
  await expect(
    world.runner.checkMount({ path: path.replace('<root>', world.root), writable: false }),
  ).rejects.toMatchObject({
    code: 'INVALID_SERVER',
    message: expect.stringContaining(cause),
  })
})

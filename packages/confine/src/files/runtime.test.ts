// biome-ignore-all lint/suspicious/noTemplateCurlyInString: commands name their secrets that way.
import { once } from 'node:events'
import { existsSync, mkdirSync, symlinkSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { cannotConfine, createWorld, readable } from '../../test/world.ts'

describe.skipIf(cannotConfine)('a confined command', () => {
  test("runs from a prefix in the person's home, through a link, a #! line and a shim", async () => {
    const world = createWorld({
      environment: {
        PATH: `<root>/person/.local/bin:<root>/person/.pyenv/shims:${process.env.PATH}`,
      },
    })
    const secrets = [
      'diary',
      '.local/share/keyring',
      '.local/bin/other',
      '.pyenv/versions/3/etc/npmrc',
    ].map((it) => `person/${it}`)
    world.write(Object.fromEntries(secrets.map((path) => [path, 'secret'])))
    world.write(
      {
        'person/.pyenv/shims/snake': '#!/bin/sh\nexit 1',
        'person/.pyenv/bin/pyenv': '#!/bin/sh\necho <root>/person/.pyenv/versions/3/bin/$2',
        'person/.pyenv/versions/3/bin/snake': '#!/bin/sh\ncat ${0%/*}/../lib/words; . "$1"',
        'person/.pyenv/versions/3/lib/words': 'interpreted ',
        'person/.local/share/tools/tool/bin/tool': `#!/usr/bin/env snake\necho tool; ${readable(...secrets.map(world.at))}`,
      },
      0o755,
    )
    symlinkSync('../share/tools/tool/bin/tool', world.at('person/.local/bin/tool'))
    expect(await world.run({ command: 'tool' })).toBe('interpreted tool')
    expect((await world.run({ command: 'tool', confined: false })).split('\n')).toHaveLength(5)
  })

  test("runs a script with its package and node_modules, less the package's dot files", async () => {
    const world = createWorld()
    world.write({
      'person/code/node_modules/dependency/index.js': 'module.exports = "dependency"',
      'person/code/other/notes': 'private',
      'person/code/server/package.json': '{ "name": "server" }',
      'person/code/server/.env': 'TOKEN=1',
      'person/code/server/dist/main.js': `const { existsSync } = require('fs')
        console.log(require('dependency'), require('../package.json').name, ['../.env', '../../other/notes'].map((it) => existsSync(__dirname + '/' + it)).join())`,
    })
    const command = {
      command: 'node',
      args: ['--no-warnings', world.at('person/code/server/dist/main.js')],
    }
    expect(await world.run(command)).toBe('dependency server false,false')
    expect(await world.run({ ...command, confined: false })).toBe('dependency server true,true')
  })

  test("sees a lone script's modules, but nothing beside a script in the person's home", async () => {
    const world = createWorld()
    const script = `cd \${0%/*}; ${readable('helper.sh', 'notes')}`
    for (const folder of ['person', 'person/tool']) {
      world.write({
        [`${folder}/main.sh`]: script,
        [`${folder}/helper.sh`]: '#',
        [`${folder}/notes`]: 'x',
      })
    }
    world.write({ 'person/package.json': '{}' })
    expect(await world.run({ args: [world.at('person/tool/main.sh')] })).toBe('helper.sh')
    expect(await world.run({ args: [world.at('person/main.sh')] })).toBe('')
  })

  test('cannot get a file shown by a link or a #! line of its own making, or by a secret', async () => {
    const world = createWorld()
    world.write({ 'person/private/bin/run.sh': '#!/bin/sh\necho leaked' }, 0o755)
    const target = world.at('person/private/bin/run.sh')
    mkdirSync(world.at('work'))
    symlinkSync(target, world.at('work/linked.sh'))
    world.write({ 'work/start': `#!${target}` }, 0o755)
    const mounts = (writable) => [{ path: world.at('work'), writable }]
    for (const command of [
      { args: [world.at('work/linked.sh')] },
      { command: world.at('work/start') },
    ]) {
      await expect(world.run({ ...command, mounts: mounts(true) })).rejects.toThrow(/No such file/)
      expect(await world.run({ ...command, mounts: mounts(false) })).toBe('leaked')
    }
    const secrets = [{ name: 'FILE', value: target, hosts: [] }]
    await expect(world.run({ args: ['${FILE}'], secrets })).rejects.toThrow(/No such file/)
  })

  test.each([
    ['its home', 'app/data/homes/one/.local'],
    ["another server's mount", 'elsewhere/prefix'],
  ])('cannot get a directory shown by an install prefix that it made in %s', async (_, prefix) => {
    const world = createWorld()
    const start = `#!/usr/bin/env ${world.at(prefix)}/bin/sh\n`
    world.write(
      { 'work/start': start, [`${prefix}/bin/sh`]: '#!/bin/sh\ncat <root>/person/diary' },
      0o755,
    )
    symlinkSync(world.at('person'), world.at(`${prefix}/lib`))
    const command = {
      command: world.at('work/start'),
      mounts: [{ path: world.at('work'), writable: true }],
    }
    await expect(world.run(command)).rejects.toThrow(/No such file/)
    expect(await world.run({ ...command, confined: false })).toBe('dear diary')
  })

  test('cannot get a directory shown by changing a link while another of its processes starts', async () => {
    const world = createWorld()
    const home = world.at('app/data/homes/one')
    world.write({ 'app/data/homes/one/real.sh': '' })
    const swapping = `print 1; close STDOUT; for (;;) {
      link 'real.sh', 'next'; rename 'next', 'main.sh'; symlink '${world.at('person')}', 'next'; rename 'next', 'main.sh' }`
    const swapper = await world.start({ command: 'perl', args: ['-e', `$| = 1; ${swapping}`] })
    await once(swapper.stdout, 'data')
    const args = ['-c', readable(world.at('person/diary')), `${home}/main.sh`]
    const outputs = await Promise.all(Array.from({ length: 12 }, () => world.run({ args })))
    process.kill(swapper.pid, 'SIGKILL')
    expect(outputs.join('')).toBe('')
  })

  test('cannot get a program run outside by making it look like a version manager', async () => {
    const manager = '#!/bin/sh\ntouch <root>/ran; echo /bin/true'
    const world = createWorld()
    for (const root of ['app/data/homes/one/.pyenv', 'person/.pyenv']) {
      world.write({ [`${root}/bin/pyenv`]: manager, [`${root}/shims/snake`]: '#!/bin/true' }, 0o755)
    }
    world.write({ 'work/start': '#!/usr/bin/env .pyenv/shims/snake' }, 0o755)
    await world.run({ command: world.at('work/start') })
    expect(existsSync(world.at('ran'))).toBe(false)
    await world.run({ command: world.at('person/.pyenv/shims/snake') })
    expect(existsSync(world.at('ran'))).toBe(true)
  })
})

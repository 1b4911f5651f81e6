import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { cannotConfine, createWorld } from '../../test/world.ts'

test.skipIf(cannotConfine)(
  'what a package saves beside its code stays in that home, through an update too',
  async () => {
    const world = createWorld()
    function publish(version) {
      const manifest = {
        name: '@acme/notes',
        version,
        bin: 'main.js',
        dependencies: { inner: '1' },
        bundleDependencies: true,
      }
      world.write({
        'package/package.json': JSON.stringify(manifest),
        'package/node_modules/inner/package.json': '{ "name": "inner", "version": "1.0.0" }',
        'package/node_modules/inner/index.js': `module.exports = '${version}'`,
        'package/main.js': `#!/usr/bin/env node
          const [fs, file] = [require('fs'), __dirname + '/notes']
          fs.appendFileSync(file, process.argv[2])
          console.log('${version}', require('inner'), fs.readFileSync(file, 'utf8'))`,
      })
      execFileSync('tar', ['czf', 'notes.tgz', 'package'], { cwd: world.root })
    }
    const note = (word, person, confined) =>
      world.run({
        command: 'npx',
        args: [world.at('notes.tgz'), word],
        home: world.at(`app/data/homes/${person}`),
        confined,
      })

    publish('1.0.0')
    expect(await note('a', 'ann', true)).toBe('1.0.0 1.0.0 a')
    expect(await note('b', 'bob', false)).toBe('1.0.0 1.0.0 b')
    expect(await note('c', 'cyd', false)).toBe('1.0.0 1.0.0 c')
    publish('2.0.0')
    expect(await note('z', 'ann', true)).toBe('2.0.0 2.0.0 az')
  },
)

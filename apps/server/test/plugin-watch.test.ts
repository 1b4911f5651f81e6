import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { connectAgent } from '@workbench/fixtures/agent'
import { createWorkbench, writeFiles } from '@workbench/fixtures/workbench'
import { expect, onTestFinished, test } from 'vitest'

const manifest = (name, auth = "{ type: 'none' }") =>
  `export default { name: '${name}', version: '1.0.0', auth: ${auth} }`
const plugin = (name) => ({
  [`${name}/manifest.ts`]: manifest(name),
  [`${name}/word.mjs`]: "export const word = 'one'",
  [`${name}/tools/index.js`]: `import { z } from 'zod'
    import { word } from '../word'
    export const say = {
      name: '${name}_say', description: 'Say the word.', inputSchema: z.object({}), handler: () => word,
    }`,
})

test('with --watch, each change to the plugins reaches a connected agent', async () => {
  const workbench = await createWorkbench()
  onTestFinished(workbench.close)
  const { home, pluginsDir } = workbench
  await workbench.start({}, ['--watch'])
  const agent = await connectAgent(`${workbench.url}/mcp`, await workbench.createKey())
  const says = (name) => expect.poll(() => agent.run(`${name}_say`))
  // As many editors save. It also keeps a load from reading half a file.
  function save(path, text) {
    writeFileSync(join(home, 'draft'), text)
    renameSync(join(home, 'draft'), join(home, path))
  }

  writeFiles(join(home, 'work'), { ...plugin('desk'), ...plugin('linked') })
  mkdirSync(pluginsDir)
  renameSync(join(home, 'work/desk'), join(pluginsDir, 'desk'))
  symlinkSync(join(home, 'work/linked'), join(pluginsDir, 'linked'))
  await says('desk').toEqual({ result: 'one' })
  await says('linked').toEqual({ result: 'one' })
  expect(JSON.stringify(await agent.call('search_tools', { query: 'say the word' }))).toContain(
    'linked_say',
  )

  save('work/linked/word.mjs', "export const word = 'two'")
  await says('linked').toEqual({ result: 'two' })

  save('plugins/desk/manifest.ts', manifest('desk', "{ type: 'magic' }"))
  await expect
    .poll(workbench.output)
    .toMatch(/^(?=.*desk\/manifest\.ts)(?=.*"field":"auth\.type")/m)
  expect(await agent.run('desk_say')).toEqual({ result: 'one' })

  // The import stays as it is, and now means another file.
  rmSync(join(pluginsDir, 'desk/word.mjs'))
  save('plugins/desk/word.ts', "export const word: string = 'three'")
  save('plugins/desk/manifest.ts', manifest('desk'))
  await says('desk').toEqual({ result: 'three' })

  rmSync(join(pluginsDir, 'linked'))
  await says('linked').toHaveProperty('error')

  // A shutdown in the midst of a reload is clean.
  save('plugins/desk/word.ts', "console.log('Stuck'); await new Promise(() => {})")
  await expect.poll(workbench.output).toContain('Stuck')
  await agent.close()
  expect(await workbench.stop()).toBe(0)
})

import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { connectAgent } from '@workbench/fixtures/agent'
import { createWorkbench, writeFiles } from '@workbench/fixtures/workbench'
import { expect, onTestFinished, test } from 'vitest'

/** The SDK's own tests have Valibot and ArkType installed. */
const PACKAGES = join(import.meta.dirname, '../../../packages/plugin-sdk/node_modules')
const manifest = (name) =>
  `export default { name: '${name}', version: '1.0.0', auth: { type: 'none' } }`

test('the built server runs tools of each kind of schema, beside a plugin that exits', async () => {
  const workbench = await createWorkbench()
  onTestFinished(workbench.close)
  writeFiles(workbench.pluginsDir, {
    'broken/manifest.ts': 'process.exit(3)',
    'desk/manifest.ts': manifest('desk'),
    'desk/tools/index.ts': `import { toStandardJsonSchema } from '@valibot/to-json-schema'
      import { type } from 'arktype'
      import * as v from 'valibot'
      const schemas = {
        valibot: toStandardJsonSchema(v.object({ on: v.pipe(v.string(), v.isoDate()) })),
        arktype: type({ on: 'string.date.iso' }),
        plain: { type: 'object', properties: { on: { type: 'string', format: 'date' } } },
      }
      export const tools = Object.entries(schemas).map(([name, inputSchema]) => ({
        name, inputSchema, description: 'Repeat a date.', effect: 'read', handler: (_, it) => it,
      }))`,
  })
  symlinkSync(PACKAGES, join(workbench.pluginsDir, 'desk/node_modules'))
  await workbench.start()
  await expect.poll(workbench.output).toContain('It called process.exit(3) while loading.')
  const agent = await connectAgent(`${workbench.url}/mcp`, await workbench.createKey())

  for (const tool of ['valibot', 'arktype', 'plain']) {
    const on = '2030-05-01'
    expect(await agent.run(tool, { on })).toEqual({ result: { on } })
    expect(await agent.run(tool, { on: 'May', of: 1 })).toMatchObject({
      error: 'INVALID_ARGS',
      issues: [{ path: 'of', message: 'Unknown argument (expected on)' }, { path: 'on' }],
    })
  }
})

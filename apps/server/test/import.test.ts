import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { writeFiles } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { startWorld } from './remote-world.ts'

let world, owner, workbench
beforeAll(async () => {
  world = await startWorld()
  ;({ owner, workbench } = world)
})
afterAll(() => world.close())

describe('workbench server import', () => {
  async function importText(text) {
    const file = join(workbench.home, 'mcp.json')
    writeFileSync(file, text)
    return workbench.cli('server', 'import', file)
  }

  test('adds the remote servers, which then work, and says why it skips the rest', async () => {
    const { url, requests } = await world.openServer()
    const { stdout } = await importText(`\uFEFF{ // mine\r
      "mcpServers": {
        "Team Wiki": { "type": "http", "url": "${url}", "headers": { "X-Key": "imported-key" }, },
        "files": { "command": "npx" },
        "me": { "url": "http://127.0.0.1:${workbench.port}/mcp" },
      },
    }`)
    expect(stdout.trim().split('\n')).toEqual([
      expect.stringMatching(
        /^Added team-wiki\. .*"Team Wiki".* Everyone who uses it sends its headers/,
      ),
      'Skipped files: It starts a local command.',
      'Skipped me: The URL points at workbench itself.',
    ])
    expect(await owner.check('team-wiki')).toEqual({ state: 'open' })
    expect(requests[0].headers['x-key']).toBe('imported-key')
  })

  test("leaves out what Claude Code's and Gemini CLI's other files turn off", async () => {
    const entry = (name) => [name, { type: 'http', url: `http://127.0.0.1:9/${name}` }]
    const listing = (...names) =>
      JSON.stringify({ mcpServers: Object.fromEntries(names.map(entry)) })
    const projects = { [join(workbench.home, 'shop')]: { disabledMcpServers: ['paused'] } }
    writeFiles(workbench.home, {
      'shop/.mcp.json': listing('kept', 'declined', 'paused'),
      'shop/.claude/settings.local.json': '{ "disabledMcpjsonServers": ["declined"] }',
      '.claude.json': JSON.stringify({ projects }),
      '.gemini/settings.json': listing('Stopped'),
      '.gemini/mcp-server-enablement.json': '{ "stopped": { "enabled": false } }',
    })
    expect((await workbench.mustRun('server', 'import', 'shop/.mcp.json')).split('\n')).toEqual([
      'Added kept.',
      expect.stringMatching(/^Skipped declined: .*disabledMcpjsonServers in .*settings.local.json/),
      expect.stringMatching(/^Skipped paused: .*disabledMcpServers in .*\.claude\.json/),
    ])
    expect(await workbench.mustRun('server', 'import', '.gemini/settings.json')).toMatch(
      /^Skipped Stopped: It is disabled by .*mcp-server-enablement.json\.$/,
    )
  })

  test('names the line of a broken file, and imports nothing', async () => {
    const entry = (name) => `"${name}": { "url": "http://127.0.0.1:9/${name}" }`
    const file = (separator) => `{ "servers": {\n${entry('one')}${separator}\n${entry('two')}\n} }`
    expect(await importText(file(''))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Line 3, column 1: the JSON is broken (comma expected)'),
    })
    expect(await workbench.mustRun('server', 'list')).not.toContain('/one')
    expect((await importText(file(','))).stdout).toBe('Added one.\nAdded two.\n')
  })
})

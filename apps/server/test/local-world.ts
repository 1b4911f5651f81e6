import { randomUUID } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { createRunner } from '@workbench/confine'
import { test as anyTest, expect } from 'vitest'
import { startWorld } from './remote-world.ts'

const nowhere = { packages: '', hidden: [], environment: process.env, egress: {} }
const canConfine = (await createRunner(nowhere).whyNotConfined()) === undefined
/** Skipped where there is no sandbox, except in CI. */
export const test = anyTest.runIf(canConfine || process.env.CI)

export const SCRIPT = fileURLToPath(
  new URL('../../../tooling/fixtures/src/stdio-server.mjs', import.meta.url),
)

/** The settings of the fixture's server. `processes` counts its processes on this machine. */
export function fixture(mode = 'normal') {
  const marker = `marker-${randomUUID()}`
  const isOurs = (pid) => {
    try {
      const [program, ...args] = readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0')
      return program === process.execPath && args[0] === SCRIPT && args.includes(marker)
    } catch {
      return false
    }
  }
  return {
    settings: { command: process.execPath, args: [SCRIPT, mode, marker] },
    words: [process.execPath, SCRIPT, mode, marker],
    processes: () => readdirSync('/proc').filter(isOurs).length,
  }
}

export const addCommand = (person, name, settings, shared = false) =>
  person.request('POST', '/api/integrations', { kind: 'command', name, shared, settings })

export const enter = (person, name, values, query = '') =>
  person.request('POST', `/api/auth/apikey/${name}${query}`, { values })

export const pageOf = async (person, name) =>
  (await person.request('GET', `/api/local-servers/${name}`)).body

/** As `startWorld`, and `add` has its owner add the fixture's server. */
export async function startLocalWorld(options) {
  const world = await startWorld(options)
  async function add(name, { mode, shared, ...settings } = {}) {
    const server = fixture(mode)
    const added = await addCommand(world.owner, name, { ...server.settings, ...settings }, shared)
    expect(added.body).toEqual({ name })
    return server
  }
  return { ...world, add }
}

import { execFileSync } from 'node:child_process'
import { existsSync, rmSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, join } from 'node:path'

interface Peer {
  from: 'conda-forge' | 'npm'
  package: string
  version: string
  /** More packages to install beside it. */
  with?: string[]
}

/** Each peer, by the name of the program that it installs. The npm ones run on `node`. */
const PEERS = {
  node: { from: 'conda-forge', package: 'nodejs', version: '24.16.0' },
  gitea: { from: 'conda-forge', package: 'gitea', version: '1.25.5' },
  // JupyterLab gives the server the pages in which a person does a job.
  'jupyter-server': {
    from: 'conda-forge',
    package: 'jupyterlab',
    version: '4.6.4',
    with: ['jupyter_server=2.21.1'],
  },
  uv: { from: 'conda-forge', package: 'uv', version: '0.12.21' },
  claude: { from: 'npm', package: '@anthropic-ai/claude-code', version: '2.1.358' },
  codex: { from: 'npm', package: '@openai/codex', version: '0.177.4' },
  gemini: { from: 'npm', package: '@google/gemini-cli', version: '0.72.0' },
  'mcp-inspector': { from: 'npm', package: '@modelcontextprotocol/inspector', version: '2.12.0' },
  'mcp-remote': { from: 'npm', package: 'mcp-remote', version: '0.18.3' },
  'mcp-proxy': { from: 'npm', package: 'mcp-proxy', version: '6.11.8' },
  'mcp-server-everything': {
    from: 'npm',
    package: '@modelcontextprotocol/server-everything',
    version: '2026.8.31',
  },
  'mcp-server-filesystem': {
    from: 'npm',
    package: '@modelcontextprotocol/server-filesystem',
    version: '2026.8.31',
  },
  'node-red': { from: 'npm', package: 'node-red', version: '4.1.18' },
  // Left to itself, npm gives its parts two versions of graphql, and every query fails.
  postgraphile: { from: 'npm', package: 'postgraphile', version: '4.14.1', with: ['graphql@15'] },
  'playwright-mcp': { from: 'npm', package: '@playwright/mcp', version: '0.0.88' },
} satisfies Record<string, Peer>

/** npm takes nothing that was published after this day, which pins the peers' own dependencies. */
const NPM_BEFORE = '2026-12-31'

export type PeerName = keyof typeof PEERS
const NAMES = Object.keys(PEERS) as PeerName[]
const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'workbench', 'peers')

const folderOf = (name: PeerName) => join(CACHE, `${name}-${PEERS[name].version}`)
const binOf = (name: PeerName) =>
  join(folderOf(name), PEERS[name].from === 'npm' ? 'node_modules/.bin' : 'bin')

export const programOf = (name: PeerName) => join(binOf(name), name)

/** A `PATH` on which the peers come first, except Jupyter, whose folder has a Python of its own. */
export const PEERS_PATH = [
  ...NAMES.filter((name) => name !== 'jupyter-server').map(binOf),
  '/usr/bin',
  '/bin',
  binOf('jupyter-server'),
].join(delimiter)

function install(name: PeerName) {
  const { from, package: id, version, with: more = [] }: Peer = PEERS[name]
  const folder = folderOf(name)
  // An install that was cut short leaves files but no marker, and is begun again.
  const marker = join(folder, 'installed')
  if (existsSync(marker) && existsSync(programOf(name))) return
  rmSync(folder, { recursive: true, force: true })

  console.error(`Installing ${id} ${version} in ${folder}…`)
  const [installer, ...args]: [string, ...string[]] =
    from === 'npm'
      ? ['npm', 'install', '--prefix', folder, '--before', NPM_BEFORE, `${id}@${version}`, ...more]
      : ['micromamba', 'create', '-yq', '-p', folder, '-c', from, `${id}=${version}`, ...more]
  const PATH = [binOf('node'), process.env.PATH].join(delimiter)
  try {
    execFileSync(installer, args, { env: { ...process.env, PATH }, stdio: ['ignore', 2, 2] })
  } catch (cause) {
    throw new Error(`Could not install ${id} ${version}. It needs ${installer} and ${from}.`, {
      cause,
    })
  }
  writeFileSync(marker, '')
}

/** Vitest's global setup. A peer that cannot be installed fails the run. */
export function setup() {
  for (const name of NAMES) install(name)
}

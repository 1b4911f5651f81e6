import { join } from 'node:path'
import type { Place } from './machine.ts'

/** An agent whose configuration can be found and switched. */
export interface Client {
  label: string
  /** Its files for all projects. */
  userFiles(place: Place): string[]
  /** Its files for one project, from that project's directory. */
  projectFiles: string[]
  /** Where it records, apart from those files, that a server is off. */
  settingsFiles?(place: Place, project?: string): string[]
  /** The fields of an entry that signs in at `url`. A client that takes only commands has none. */
  entry?(url: string): Record<string, string>
  /** What the person does once it points at workbench. */
  next: string
}

const xdgConfig = ({ env, home }: Place) => env.XDG_CONFIG_HOME || join(home, '.config')
const appData = ({ env, home }: Place) => env.APPDATA || join(home, 'AppData', 'Roaming')

/** Where a desktop app keeps its settings. */
function appSettings(place: Place) {
  if (place.platform === 'darwin') return join(place.home, 'Library', 'Application Support')
  return place.platform === 'win32' ? appData(place) : xdgConfig(place)
}

const within = (directories: (string | undefined)[], names: string[]) =>
  directories.flatMap((directory) => (directory ? names.map((name) => join(directory, name)) : []))

const vsCodeUsers = (place: Place) =>
  ['Code', 'Code - Insiders', 'VSCodium'].map((name) => join(appSettings(place), name, 'User'))
const geminiHome = ({ env, home }: Place) => join(env.GEMINI_CLI_HOME || home, '.gemini')
const typedHttp = (url: string) => ({ type: 'http', url })

export const CLIENTS = {
  claudeCode: {
    label: 'Claude Code',
    userFiles: ({ env, home }) => [join(env.CLAUDE_CONFIG_DIR || home, '.claude.json')],
    projectFiles: ['.mcp.json'],
    settingsFiles: ({ env, home }, project) =>
      within(
        [env.CLAUDE_CONFIG_DIR || join(home, '.claude'), project && join(project, '.claude')],
        ['settings.json', 'settings.local.json'],
      ),
    entry: typedHttp,
    next: 'In Claude Code, type /mcp and choose workbench to sign in.',
  },
  claudeDesktop: {
    label: 'Claude Desktop',
    userFiles(place) {
      // The app from the Microsoft Store sees its own copy of the settings directory.
      const { LOCALAPPDATA } = place.env
      const store =
        LOCALAPPDATA && join(LOCALAPPDATA, 'Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming')
      return within([appSettings(place), store], ['Claude/claude_desktop_config.json'])
    },
    projectFiles: [],
    next: 'Restart Claude Desktop.',
  },
  codex: {
    label: 'Codex',
    userFiles: ({ env, home }) => [join(env.CODEX_HOME || join(home, '.codex'), 'config.toml')],
    projectFiles: ['.codex/config.toml'],
    entry: (url) => ({ url }),
    next: 'Run "codex mcp login workbench" to sign in.',
  },
  cursor: {
    label: 'Cursor',
    userFiles: ({ home }) => [join(home, '.cursor', 'mcp.json')],
    projectFiles: ['.cursor/mcp.json'],
    entry: (url) => ({ url }),
    next: "Find workbench in Cursor's MCP settings to sign in.",
  },
  vsCode: {
    label: 'VS Code',
    userFiles: (place) => [
      ...within(vsCodeUsers(place), ['mcp.json', 'settings.json']),
      join(place.home, '.vscode-server', 'data', 'User', 'mcp.json'),
    ],
    projectFiles: ['.vscode/mcp.json', '.vscode/settings.json'],
    settingsFiles: (place, project) =>
      within([vsCodeUsers(place)[0], project && join(project, '.vscode')], ['settings.json']),
    entry: typedHttp,
    next: 'Start workbench from that file, and VS Code asks you to sign in.',
  },
  gemini: {
    label: 'Gemini CLI',
    userFiles: (place) => [join(geminiHome(place), 'settings.json')],
    projectFiles: ['.gemini/settings.json'],
    settingsFiles: (place, project) =>
      within(
        [geminiHome(place), project && join(project, '.gemini')],
        ['settings.json', 'mcp-server-enablement.json'],
      ),
    entry: typedHttp,
    next: 'In Gemini CLI, type "/mcp auth workbench" to sign in.',
  },
  windsurf: {
    label: 'Windsurf',
    userFiles: ({ home }) => [join(home, '.codeium', 'windsurf', 'mcp_config.json')],
    projectFiles: [],
    entry: (serverUrl) => ({ serverUrl }),
    next: "Refresh Windsurf's MCP servers to sign in.",
  },
  zed: {
    label: 'Zed',
    userFiles(place) {
      if (place.platform === 'win32') return [join(appData(place), 'Zed', 'settings.json')]
      const config = place.platform === 'darwin' ? join(place.home, '.config') : xdgConfig(place)
      return [join(config, 'zed', 'settings.json')]
    },
    projectFiles: ['.zed/settings.json'],
    entry: (url) => ({ url }),
    next: "Find workbench in Zed's MCP settings to sign in.",
  },
  opencode: {
    label: 'opencode',
    userFiles: (place) => [
      ...within(
        [join(xdgConfig(place), 'opencode'), place.env.OPENCODE_CONFIG_DIR],
        ['config.json', 'opencode.json', 'opencode.jsonc'],
      ),
      ...(place.env.OPENCODE_CONFIG ? [place.env.OPENCODE_CONFIG] : []),
    ],
    projectFiles: within(['.', '.opencode'], ['opencode.json', 'opencode.jsonc']),
    settingsFiles: (_place, project) => within([project], ['opencode.json', 'opencode.jsonc']),
    entry: (url) => ({ type: 'remote', url }),
    next: 'Run "opencode mcp auth workbench" to sign in.',
  },
} satisfies Record<string, Client>

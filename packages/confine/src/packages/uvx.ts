import { readdir } from 'node:fs/promises'
import { homedir } from 'node:os'
import { basename, join } from 'node:path'
import { failed } from '../errors.ts'
import { readStart } from '../files/paths.ts'
import type { Environment } from '../types.ts'
import {
  asFlags,
  isWorkingCopy,
  localPathOf,
  parseLauncher,
  type Recipe,
  variablesLike,
} from './recipe.ts'

const LAUNCHER = /^(uvx|uv tool run) /
const VALUED = [
  'from',
  'with|w',
  'with-requirements',
  'constraints|c',
  'overrides',
  'python|p',
  'python-preference',
  'index',
  'default-index',
  'index-url|i',
  'extra-index-url',
  'find-links|f',
  'index-strategy',
  'resolution',
  'prerelease',
  'exclude-newer',
  'allow-insecure-host',
]
const IGNORED_VALUED = [
  'color',
  'cache-dir',
  'link-mode',
  'refresh-package',
  'reinstall-package',
  'upgrade-package|P',
]
const OPTIONS = {
  ignored: [
    ...IGNORED_VALUED,
    'quiet|q',
    'verbose|v',
    'isolated',
    'refresh',
    'reinstall',
    'upgrade|U',
    'no-cache|n',
    'no-progress',
    'no-env-file',
    'compile-bytecode',
    'native-tls',
    'system-certs',
  ],
  passed: [
    ...VALUED,
    'no-index',
    'no-build',
    'no-binary',
    'no-config',
    'no-sources',
    'offline',
    'lfs',
    'managed-python',
    'no-managed-python',
    'no-python-downloads',
  ],
  valued: [...VALUED, ...IGNORED_VALUED].map((entry) => entry.replace(/\|.*/, '')),
}
const SETTING =
  /^UV_(INDEX.*|DEFAULT_INDEX|EXTRA_INDEX_URL|FIND_LINKS|INSECURE_HOST|PYTHON|PYTHON_(DOWNLOADS|PREFERENCE|INSTALL_MIRROR)|EXCLUDE_NEWER|PRERELEASE|HTTP_TIMEOUT|NO_BUILD)$/

export function uvxRecipe(command: string, given: string[], env: Environment): Recipe | undefined {
  const launcher = LAUNCHER.exec(`${basename(command)} ${given[0]} ${given[1]} `)?.[1]
  if (!launcher) return undefined
  const { options, first, rest } = parseLauncher(
    launcher,
    given.slice(launcher === 'uvx' ? 0 : 2),
    OPTIONS,
  )
  if (!first) throw failed(`${launcher} needs the name of a package.`)
  const from = options.find(({ name }) => name === 'from')?.value
  const spec = from ?? first
  if (isWorkingCopy(spec)) return undefined
  const flags = asFlags(options.filter(({ name }) => name !== 'from'))
  const own = variablesLike(SETTING, env)
  const python = options.find(({ name }) => name === 'python')?.value ?? ''

  return {
    label: spec,
    identity: [spec, flags, own],
    reads: [spec, ...options.map(({ value = '' }) => value), ...Object.values(own)].flatMap(
      localPathOf,
    ),
    args: rest,

    async steps({ directory, environment, registries }) {
      const home = environment.HOME || homedir()
      const userFile =
        environment.UV_CONFIG_FILE ??
        join(environment.XDG_CONFIG_HOME || join(home, '.config'), 'uv/uv.toml')
      // A comment often holds the address of an index that is no longer in use, with its password.
      const config = ((await readStart(userFile)) || (await readStart('/etc/uv/uv.toml'))).replace(
        /^\s*#.*/gm,
        '',
      )
      const files = { 'uv.toml': registries.admit(config) }
      const admitted = (variables: Record<string, string>) =>
        Object.entries(variables).map(([name, value]) => [name, registries.admit(value)] as const)
      const operators = admitted(variablesLike(SETTING, environment))
      const indexes = [...registries.hosts]
      const settings = operators.map(([name, value]) => [
        name,
        name.endsWith('_PASSWORD') ? registries.tie(value, indexes) : value,
      ])

      return [
        {
          command: 'uv',
          // The package is read-only from now on, so Python could not keep its bytecode later.
          args: [
            'tool',
            'install',
            '--compile-bytecode',
            '--link-mode=copy',
            ...flags.map(registries.admit),
            '--',
            registries.admit(spec),
          ],
          env: {
            ...Object.fromEntries([...settings, ...admitted(own)]),
            UV_CONFIG_FILE: 'uv.toml',
            UV_CACHE_DIR: 'cache',
            UV_TOOL_DIR: join(directory, 'tools'),
            UV_TOOL_BIN_DIR: join(directory, 'bin'),
            UV_PYTHON_INSTALL_DIR: join(directory, 'python'),
          },
          files,
          runs: [/^\d/.test(python) ? `python${python}` : python, 'python3'].filter(Boolean),
          signedIn: true,
        },
      ]
    },

    async locate(directory) {
      const [tool = ''] = (await readdir(join(directory, 'tools'))).filter(
        (name) => !name.startsWith('.'),
      )
      // With no `--from`, the program has the package's name, less any extras and version.
      const isName = /^[\w.-]+($|[@[=<>~! ])/.test(first) && !first.endsWith('.whl')
      const name = from ? first : isName ? first.replace(/[^\w.-].*/, '') : tool
      return { bin: join(directory, 'tools', tool, 'bin'), name }
    },
  }
}

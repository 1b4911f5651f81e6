import { execFile } from 'node:child_process'
import { homedir } from 'node:os'
import { basename, join } from 'node:path'
import { promisify } from 'node:util'
import { isRecord, tryParseJson } from '@workbench/common'
import ini from 'ini'
import { parseAllowedHost } from '../allowed-host.ts'
import { failed } from '../errors.ts'
import { readStart, trace } from '../files/paths.ts'
import type { Environment } from '../types.ts'
import {
  asFlags,
  type FetchContext,
  isWorkingCopy,
  localPathOf,
  parseLauncher,
  type Recipe,
  variablesLike,
} from './recipe.ts'

const LAUNCHER = /^(npx|pnpx|bunx|npm exec|npm x|pnpm dlx|yarn dlx|bun x) /
const OPTIONS = {
  ignored: [
    'yes|y',
    'quiet|q',
    'silent|s',
    'prefer-offline',
    'prefer-online',
    'no-update-notifier',
    'no-fund',
    'no-audit',
    'loglevel',
    'cache',
  ],
  passed: [
    'package|p',
    'registry',
    'before',
    'ignore-scripts',
    'legacy-peer-deps',
    'force|f',
    'no-install',
    'no',
  ],
  valued: ['package', 'registry', 'before', 'loglevel', 'cache'],
}
/** What a fetch takes from npm's settings, besides credentials. */
const SETTING =
  /^((@[^:]+:)?registry|strict-ssl|ignore-scripts|before|min-release-age|legacy-peer-deps|nodedir)$/
const CREDENTIAL = /^(\/\/.+):(_authToken|_auth|_password)$/i
const VARIABLE = /^npm_config_/i

/** Each of these launchers runs a package from npm's registry, so npm fetches for all of them. */
export function npxRecipe(command: string, given: string[], env: Environment): Recipe | undefined {
  const launcher = LAUNCHER.exec(`${basename(command)} ${given[0]} `)?.[1]
  if (!launcher) return undefined
  const { options, first, rest } = parseLauncher(
    launcher,
    given.slice(launcher.includes(' ') ? 1 : 0),
    OPTIONS,
  )
  if (!first) throw failed(`${launcher} needs the name of a package.`)
  const named = options.flatMap(({ name, value }) => (name === 'package' && value) || [])
  const specs = named.length > 0 ? named : [first]
  const flags = asFlags(options.filter(({ name }) => name !== 'package'))
  if (specs.some(isWorkingCopy) || flags.includes('--no') || flags.includes('--no-install'))
    return undefined
  const own = variablesLike(VARIABLE, env)

  return {
    label: specs.join(' '),
    // A native module is built for one version of Node.
    identity: [specs, flags, own, process.versions.modules],
    reads: specs.flatMap(localPathOf),
    // `npm exec` reads options after the package's name too, so `--` parts the program's from them.
    args: launcher.startsWith('npm ') && rest[0] === '--' ? rest.slice(1) : rest,

    async steps(context) {
      const { directory, registries } = context
      const settings = await readSettings(context, own)
      if (!settings.registry) registries.admit(await defaultRegistry(context))
      const plain = Object.entries(settings)
        .filter(([name]) => SETTING.test(name))
        .map(([name, value]) => `${name}=${registries.admit(value)}`)
      const common = [
        '--prefix',
        directory,
        '--no-audit',
        '--no-fund',
        '--no-update-notifier',
        '--logs-max=0',
        ...flags.map(registries.admit),
      ]
      const step = (args: string[], lines: string[], signedIn: boolean) => ({
        command: 'npm',
        args,
        env: { ...(settings.cafile && { NODE_EXTRA_CA_CERTS: settings.cafile }) },
        files: { '.npmrc': lines.join('\n') },
        runs: [],
        signedIn,
      })
      // Install scripts wait for a second step, in which no credential works.
      return [
        step(
          [
            'install',
            ...common,
            '--ignore-scripts',
            '--loglevel=http',
            '--',
            ...specs.map(registries.admit),
          ],
          [...plain, ...credentialLines(settings, context)],
          true,
        ),
        step(['rebuild', ...common, '--foreground-scripts'], plain, false),
      ]
    },

    async locate(directory) {
      const bin = join(directory, 'node_modules/.bin')
      return { bin, name: named.length > 0 ? first : await defaultProgram(directory) }
    },
  }
}

/** npm's global and user files, then its variables, and last the command's own. */
async function readSettings(
  { environment, find }: FetchContext,
  own: Environment,
): Promise<Record<string, string>> {
  const variables = Object.fromEntries(
    Object.entries({ ...variablesLike(VARIABLE, environment), ...own }).map(([variable, value]) => {
      const name = variable.replace(VARIABLE, '')
      return [name.startsWith('//') ? name : name.toLowerCase().replace(/(?!^)_/g, '-'), value]
    }),
  )
  const node = (await trace((await find('node')) ?? process.execPath)).real
  const files = [
    variables.globalconfig ?? join(node, '../../etc/npmrc'),
    variables.userconfig ?? join(environment.HOME || homedir(), '.npmrc'),
  ]
  const expand = (text: string) =>
    text.replace(/\$\{(\w+)\??\}/g, (_, name) => environment[name] ?? '')
  const texts = await Promise.all(files.map((file) => readStart(file)))
  const all = Object.assign({}, ...texts.map((text) => ini.parse(text)), variables)
  return Object.fromEntries(
    Object.entries(all).map(([name, value]) => [expand(name), expand(String(value))]),
  )
}

/**
 * On a company's network, the name of npm's own registry may lead to a mirror at a private address,
 * which must be allowed by name. This runs unconfined, so it asks only the npm on the operator's PATH.
 */
function defaultRegistry({ environment, directory }: FetchContext): Promise<string> {
  const args = ['config', 'get', 'registry', '--prefix', directory, '--logs-max=0']
  return promisify(execFile)('npm', args, { env: environment }).then(
    ({ stdout }) => stdout.trim(),
    () => '',
  )
}

function credentialLines(settings: Record<string, string>, { registries }: FetchContext): string[] {
  return Object.entries(settings).flatMap(([name, value]) => {
    const [, registry, kind] = CREDENTIAL.exec(name) ?? []
    if (!registry || !value) return []
    const hosts = [parseAllowedHost(`https:${registry}`)]
    if (kind !== '_password') return `${name}=${registries.tie(value, hosts)}`
    const login = `${settings[`${registry}:username`]}:${Buffer.from(value, 'base64')}`
    return `${registry}:_auth=${registries.tie(Buffer.from(login).toString('base64'), hosts)}`
  })
}

/** As npx chooses: the package's only program, or else the one with its name. */
async function defaultProgram(directory: string): Promise<string> {
  const fieldOf = async (folder: string, field: string) => {
    const manifest = tryParseJson(await readStart(join(folder, 'package.json')))
    return isRecord(manifest) ? manifest[field] : undefined
  }
  const [installed = ''] = Object.keys((await fieldOf(directory, 'dependencies')) ?? {})
  const folder = join(directory, 'node_modules', installed)
  const bin = await fieldOf(folder, 'bin')
  const ownName = basename(String((await fieldOf(folder, 'name')) ?? installed))
  const programs = isRecord(bin) ? bin : bin ? { [ownName]: bin } : {}
  const names = Object.keys(programs)
  const chosen =
    new Set(Object.values(programs)).size === 1 ? names[0] : names.find((name) => name === ownName)
  if (chosen) return chosen
  if (names.length === 0) throw failed(`The package ${installed} has no program to run.`)
  throw failed(
    `The package ${installed} has several programs. Choose one, as in: npx -p ${installed} ${names[0]}`,
  )
}

import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { isAbsolute, relative, resolve } from 'node:path'
import { CodedError, messageOf } from '@workbench/common'
import { SYSTEM_DIRECTORIES } from '@workbench/confine'
import { type CommandSettings, type CommandSpec, KIND } from '@workbench/local-mcp'
import { Option } from 'commander'
import { commandActor } from '../activity/actors.ts'
import { collect, personOf } from '../cli/support.ts'
import { integrationPage } from '../people/portal-urls.ts'
import { withRemote } from '../remote/with-remote.ts'

export interface LocalOptions {
  env?: string[]
  secret?: string[]
  mount?: string[]
  allowHost?: string[]
  cwd?: string
  idle?: string
  perPerson?: boolean
  unconfined?: boolean
  shared?: boolean
  user?: string
}

const repeated = (flags: string, description: string) =>
  new Option(flags, `${description}; may be repeated`).argParser(collect)

export const localOptions = () => [
  repeated('--env <NAME=value>', 'set a variable for everyone'),
  repeated('--secret <NAME[@host]>', 'a variable that each person enters; only that host gets it'),
  repeated('--mount <path[:rw]>', 'let it read this path, or also write to it'),
  repeated('--allow-host <host>', 'let it reach this host, and none that is not listed'),
  new Option('--cwd <path>', 'start it there, and not in its private home'),
  new Option('--idle <seconds>', 'stop it when it has been unused for this long'),
  new Option('--per-person', "share one process among a person's agents"),
  new Option('--unconfined', 'run it with access to all that workbench can reach'),
  new Option('--shared', 'offer it to everyone'),
  new Option('--user <email>', 'the admin whose server it is, if not the first'),
]

const invalid = (message: string) => new CodedError('INVALID_SERVER', message)
/** A shell leaves `~` as it is after `=`, and inside quotes. */
const fullPath = (path: string) => resolve(path.replace(/^~(?=$|[/\\])/, homedir()))

/** A word such as `stdio` or `@scope/package` is no path, even if a file here has that name. */
const isRelativePath = (word: string) =>
  /^\.\.?($|[/\\])/.test(word) ||
  (/[/\\]|\.(?:[cm]?[jt]s|py|rb|php|jar|sh|json|ya?ml|toml|db|sqlite3?)$/.test(word) &&
    existsSync(word))

/** The server does not start in this directory, so a path that is relative to it is made full. */
const fromHere = (word: string) => (isRelativePath(word) ? resolve(word) : word)

function variableOf(text: string) {
  const at = text.indexOf('=')
  if (at > 0) return [text.slice(0, at), text.slice(at + 1)]
  throw invalid('Write --env as NAME=value. For a value that each person enters, use --secret.')
}

function settingsOf([command = '', ...args]: string[], options: LocalOptions): CommandSettings {
  const { env = [], secret = [], mount = [], allowHost = [], cwd, idle } = options
  if (idle !== undefined && !/^\d+$/.test(idle)) throw invalid('Give --idle in whole seconds.')
  return {
    command: fromHere(command),
    args: cwd ? args : args.map(fromHere),
    env: Object.fromEntries(env.map(variableOf)),
    cwd: cwd && fullPath(cwd),
    secrets: secret.map((text) => {
      const [name = '', ...hosts] = text.split(/[@,]/)
      return { name, hosts }
    }),
    mounts: mount.map((text) => ({
      path: fullPath(text.replace(/:r[ow]$/i, '')),
      writable: /:rw$/i.test(text),
    })),
    allowHosts: allowHost.flatMap((text) => text.split(',')),
    unconfined: options.unconfined,
    perPerson: options.perPerson,
    idleSeconds: idle === undefined ? undefined : Number(idle),
  }
}

/** The paths among its arguments that no mount holds. An interpreter's script needs none. */
function unmounted({ command, args, mounts, unconfined }: CommandSpec): string[] {
  const seen = [...SYSTEM_DIRECTORIES, ...mounts.map(({ path }) => path)]
  const isMounted = (path: string) => seen.some((it) => !relative(it, path).startsWith('..'))
  const isScript = (path: string) => !/[nu][pv]x$/.test(command) && /\.([cm]?[jt]s|py)$/.test(path)
  const paths = unconfined ? [] : args.filter((it) => isAbsolute(it) && existsSync(it))
  return paths.filter((path) => !isMounted(path) && !isScript(path))
}

export const addLocal = (name: string, words: string[], options: LocalOptions) =>
  withRemote(async (_remote, { editor, users, local }, publicUrl) => {
    const owner = await personOf(users, options.user)
    if (!owner.admin) throw invalid(`${owner.email} is no admin, and only admins add a command.`)
    const { shared = false } = options
    const settings = settingsOf(words, options)
    const actor = commandActor(shared ? undefined : owner)
    const added = await editor.add(actor, { kind: KIND, name, shared, settings })
    const spec = added.spec as CommandSpec
    const page = publicUrl + integrationPage(added.name)

    console.log(`Added ${added.name}, for ${shared ? 'everyone' : `${owner.email} alone`}.`)
    if (spec.secrets.length > 0) {
      const names = spec.secrets.map((it) => it.name).join(' and ')
      const who = shared ? 'Each person enters' : 'Enter'
      console.log(`${who} ${names} at ${page}`)
    }
    if (spec.unconfined) {
      console.log('It is unconfined, so no mount or host limits it, and it can read its secrets.')
    }
    for (const path of unmounted(spec)) {
      console.log(`It cannot see ${path}. If it should, add that mount with Edit at ${page}`)
    }
    await local
      .fetchPackage(spec, (line) => console.error(line))
      .catch((error) => console.error(`${messageOf(error)}\nIt is tried again at the first call.`))
  })

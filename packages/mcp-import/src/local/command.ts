import { delimiter, isAbsolute, join } from 'node:path'
import { parse as parseEnv } from 'dotenv'
import { unfit } from '../errors.ts'
import { hasPassword, holdsKey, isKeyArgument, isSetting, namesKey } from '../keys.ts'
import type { Machine } from '../machine.ts'
import { packageAt, programOf, scriptAt } from '../read/command-line.ts'
import type { LocalEntry } from '../read/entry.ts'
import { envNameOf, type Part, type Variables, variablesAmong, withOwnEnv } from '../variables.ts'
import type { Named } from './hosts.ts'
import { type PathOptions, pathIn } from './paths.ts'
import { createSecrets, reference } from './secrets.ts'

/** A local command with its keys taken out, and its paths made absolute. */
export interface LocalCommand {
  command: string
  args: string[]
  env: Record<string, string>
  cwd?: string
  secrets: Map<string, string | undefined>
  /** The secrets that nothing names as a key. They are secrets only because that is in doubt. */
  inDoubt: string[]
  /** Each path that it names. */
  paths: Named[]
  /** All its values, secrets included, in which to look for hosts. */
  values: Named[]
  /** The texts that those values were joined from: the file's own, and each variable's. */
  pieces: string[]
}

/** These find what to run in the directory that they start in. */
const RUNS_IN_PROJECT =
  /^(npm|pnpm|yarn|bun|uv|poetry|pipenv|pdm|go|cargo|dotnet|bundle) (run|exec|start)$|^deno task$/
/** As in `--api-key value`, or a proxy's `--headers X-Api-Key value`. */
const TAKES_VALUE = /^(--?[A-Za-z][\w-]*|X-[\w-]+|Authorization)$/
const CHANGES_DIRECTORY = /^(--directory|--cwd|--prefix|-C)$/
const NAMES_PACKAGE = /^(--package|--from|--with|-m)$/
const FILE_URL = /^(?:file:\/\/|file:|sqlite:\/\/\/?)(\/[^/?][^?]*)/

interface Options {
  variables: Variables
  machine?: Machine
  project?: string
}

/** For a value that can only be a path. */
const requirePath = (typed: string, where: PathOptions) =>
  pathIn('', /^([/~]|[A-Za-z]:)/.test(typed) ? typed : `./${typed}`, where) ?? typed

function workingDirectory(entry: LocalEntry, { variables, machine, project }: Options) {
  if (entry.cwd) {
    const [typed = ''] = variables.expand(entry.cwd)
    return requirePath(typed, { machine, variables, base: project })
  }
  if (!project || entry.args.some((arg) => CHANGES_DIRECTORY.test(arg))) return undefined
  const [verb, next = ''] = entry.args
  const module = join(project, next.split('.')[0] ?? '')
  const isOwnModule = verb === '-m' && (machine?.kindOf(module) || machine?.kindOf(`${module}.py`))
  return isOwnModule || RUNS_IN_PROJECT.test(`${programOf(entry.command)} ${verb}`)
    ? project
    : undefined
}

/** An argument's flag and value, whether it is `--flag=value`, `NAME=value`, or follows `--flag`. */
function splitArgument(args: string[], at: number) {
  const [arg = '', before = ''] = [args[at], args[at - 1]]
  const [prefix = '', name] = /^(-{0,2}[A-Za-z_][\w.-]{0,100})=/.exec(arg) ?? []
  // A key in base64 may end in "=".
  if (name && (arg.startsWith('-') || !(namesKey(before) || holdsKey(name)))) {
    return { prefix, flag: name, text: arg.slice(prefix.length) }
  }
  const flag = TAKES_VALUE.test(before) && !/^--?[a-z][a-z-]*$/i.test(arg) ? before : ''
  // A database's client takes `-u user -p password`, where most programs take a port.
  const isPassword = flag === '-p' && args.includes('-u') && !/^\d+$/.test(arg)
  return { prefix: '', flag: isPassword ? '--password' : flag, text: arg }
}

export function localCommand(entry: LocalEntry, options: Options): LocalCommand {
  const { variables, machine, project } = options
  const cwd = workingDirectory(entry, options)
  const where: PathOptions = { machine, variables, base: cwd ?? project }
  const fromFile = entry.envFile ? parseEnv(variables.file(entry.envFile)) : {}
  const given = new Map<string, Part[]>([
    ...Object.entries(fromFile).map(([name, value]): [string, Part[]] => [name, [value]]),
    ...Object.entries(entry.env).map(([name, text]): [string, Part[]] => [
      name,
      variables.parse(text),
    ]),
  ])
  const secrets = createSecrets(variables, [...given.keys()])
  const paths: Named[] = []
  const values: Named[] = []
  const pieces: string[] = []

  /** The value with its paths made absolute, if it is a path or a list of them. */
  function asPaths(name: string, value: string) {
    const inUrl = FILE_URL.exec(value)?.[1]
    const items = /^[/~][^,:]*([,:][/~][^,:]*)+$/.test(value)
      ? value.split(/([,:])/)
      : [inUrl ?? value]
    const found = items.map((item, at) => (at % 2 ? item : pathIn(name, item, where)))
    if (found.includes(undefined) || (inUrl && holdsKey(value.replace(inUrl, '')))) return undefined
    for (const [at, path = ''] of found.entries()) if (at % 2 === 0) paths.push([name, path])
    return inUrl ? value : found.join('')
  }

  /** Gives a value that may stand in the settings, which everyone who has the server can read. */
  function asPlain(name: string, parts: Part[], isPlain: (name: string, value: string) => boolean) {
    const value = variables.join(parts)
    values.push([name, value ?? parts.map((it) => (typeof it === 'string' ? it : '0')).join('')])
    pieces.push(...parts.map((part) => variables.join([part]) ?? ''))
    if (value === undefined) return undefined
    const keyName = variablesAmong(parts).find((it) => namesKey(it.envName))?.envName
    const path = asPaths(keyName ?? name, value)
    return path ?? (isPlain(name, value) && !(keyName && value) ? value : undefined)
  }

  const env: Record<string, string> = {}
  for (const [name, parts] of given) {
    const plain = asPlain(name, parts, isSetting)
    const text = plain ?? (parts.length > 1 ? secrets.around(parts) : undefined)
    if (text === undefined) secrets.values.set(name, variables.join(parts))
    else env[name] = text
  }

  /** A value that is put into a script's text could end its quotes, so the shell reads it itself. */
  function script(text: string) {
    const parts = variables
      .parse(text, { bare: false })
      .map((part) =>
        typeof part !== 'string' && given.has(part.name) ? reference(part.name) : part,
      )
    const filled = variablesAmong(parts).length > 0 ? secrets.around(parts) : parts.join('')
    if (filled === undefined || holdsKey(filled.replace(/\$\{?\w+\}?/g, ''))) {
      throw unfit('Its shell script holds a key. Move the key to "env", and import it again.')
    }
    values.push(['', filled])
    pieces.push(filled)
    return filled.replace(/\$\{(\w+)\}/g, '$${$1-}')
  }

  const [scriptIndex, packageIndex] = [scriptAt(entry), packageAt(entry)]
  const takesDirectories = entry.args.some((arg) => arg.includes('filesystem'))

  function argument(whole: string, at: number) {
    if (at === scriptIndex) return script(whole)
    const { prefix, flag, text } = splitArgument(entry.args, at)
    if (!prefix && !namesKey(flag) && /^--[\w-]+$/.test(whole)) return whole
    const own = /^\$\{(?:env:)?(\w+)\}$/.exec(text)?.[1]
    if (own && secrets.values.has(own) && given.has(own)) return prefix + reference(own)

    const parts = variables.parse(withOwnEnv(text, entry.env))
    const hasVariables = variablesAmong(parts).length > 0 || text !== withOwnEnv(text, entry.env)
    const isPackage = at === packageIndex || NAMES_PACKAGE.test(flag)
    if (isPackage && !hasVariables && !/^[./~]/.test(parts.join('')) && !hasPassword(text))
      return whole

    const name = flag || (takesDirectories ? 'directory' : '')
    const plain = asPlain(name, parts, hasVariables ? isSetting : (...it) => !isKeyArgument(...it))
    if (plain && isAbsolute(plain) && CHANGES_DIRECTORY.test(flag)) where.base = plain
    const wanted =
      flag.length > 2 ? envNameOf(flag) : text.includes('://') ? 'SECRET_URL' : 'SECRET'
    return (
      prefix +
      (plain ?? secrets.around(parts) ?? reference(secrets.add(wanted, variables.join(parts))))
    )
  }

  const [typed = ''] = variables.expand(entry.command)
  if (/^[^/\\]*[^ -~][^/\\]*$/.test(typed.slice(0, 200))) {
    throw unfit("Its command's name has a character that is not ASCII. Type it again.")
  }
  const command = /[/\\]/.test(typed) ? requirePath(typed, where) : typed
  const args = entry.args.map(argument)
  const inDoubt = [...secrets.values.keys()].filter(
    (name) =>
      ![name, ...variablesAmong(given.get(name) ?? []).map((it) => it.envName)].some(namesKey),
  )
  return { command, args, env, cwd, secrets: secrets.values, inDoubt, paths, values, pieces }
}

/** Whether the program is where the person's shell, or the entry's own PATH, would look for it. */
export function isInstalled({ command, env }: LocalCommand, machine: Machine): boolean {
  const directories = [env.PATH, machine.env.PATH ?? machine.env.Path]
    .join(delimiter)
    .split(delimiter)
  const paths = isAbsolute(command) ? [command] : directories.map((it) => join(it, command))
  return paths.some((path) =>
    ['', '.exe', '.cmd'].some((end) => machine.kindOf(path + end) === 'file'),
  )
}

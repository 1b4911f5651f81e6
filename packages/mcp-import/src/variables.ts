import { basename, resolve, sep } from 'node:path'
import { variableIn } from '@workbench/remote-mcp'
import { unfit } from './errors.ts'
import { ancestors, type Machine } from './machine.ts'
import type { Listed } from './read/entries.ts'
import { MAX_TEXT } from './read/entry.ts'
import { child } from './read/turned-off.ts'

/** A value that the portal asks for. */
export interface Question {
  /** Its key in `values`. */
  name: string
  description?: string
  /** A path is shown as it is typed, and a file has several lines. */
  kind: 'secret' | 'path' | 'file'
}

export interface Variable extends Question {
  /** The environment variable that holds it on the command line. */
  envName: string
  fallback?: string
}

export type Part = string | Variable

const SPELLINGS = new RegExp(
  [
    // ${KEY}, ${KEY:-default}, ${env:KEY} and ${input:key}, then opencode's {env:KEY} and {file:path}.
    /\$\{(?<braced>[A-Za-z_/][^{}]{0,500})\}/,
    /\{(?<prefixed>(?:env|file):[^{}]{1,500})\}/,
    // Gemini CLI's $KEY and %KEY%, each as a word of its own.
    /(?<![^\s=:/\\?&,;"'._-])(?<bare>\$[A-Za-z_]\w{0,60}|%[A-Za-z_]\w{0,60}%)(?![^\s:/\\?&,;"'.@#-])/,
    // What a README prints where the reader's key goes.
    /(?<![^\s=:])(?<blank><[A-Za-z][\w -]{1,60}>|(?:YOUR|your)[_-][A-Za-z_-]{2,60})$/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
)
const HOME = /^(env:)?(userHome|HOME|USERPROFILE)$/
const PROJECT = /^(env:)?(workspaceFolder|workspaceRoot|cwd|PWD|CLAUDE_PROJECT_DIR)$/
/** A VS Code input with one of these ids does not mean the shell's variable. */
const SHELL_OWN = /^(PATH|HOME|USER|USERNAME|PWD|SHELL|LANG|HOST|HOSTNAME|TERM)$/

export const envNameOf = (text: string) =>
  text
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[^A-Za-z\d]+/g, '_')
    .replace(/^[_\d]+|_$/g, '')
    .slice(0, 60)
    .toUpperCase()

export interface VariableOptions {
  machine?: Machine
  /** What the person entered in the portal, by each question's name. */
  values?: Record<string, string>
  /** Told of every value that the portal has to ask for, whether or not it has an answer. */
  onQuestion?(question: Question): void
}

/** The variables of one entry. */
export interface Variables {
  /** Throws unless the person's home directory is known. */
  home(): string
  /** The same for the directory of the entry's project. */
  project(): string
  /** Whether the entry is for all projects, and yet has used the current one. */
  followsProject(): boolean
  /** Those that were looked up and have no value, by the name under which the person gives one. */
  unset(): string[]
  /** The variables and files that were read on the person's machine. */
  sources(): string[]
  /** A text's literal pieces and variables. The home and project directories are filled in. */
  parse(text: string, options?: { bare: boolean }): Part[]
  lookUp(variable: Variable): string | undefined
  /** Nothing when a variable has no value. */
  join(parts: Part[]): string | undefined
  /** Throws when a variable has no value, after asking for all of them. */
  expand(...texts: string[]): string[]
  file(path: string): string
}

export const variablesAmong = (parts: Part[]) => parts.filter((it) => typeof it !== 'string')

const tooLong = () => unfit(`Its values are over the limit of ${MAX_TEXT} characters.`)

const textOr = (value: unknown) => (typeof value === 'string' ? value : undefined)

export function createVariables(listed: Listed, options: VariableOptions): Variables {
  const { machine, values = {}, onQuestion } = options
  const unset = new Set<string>()
  const sources = new Set<string>()
  let followsProject = false

  function answerTo({ name, description, kind }: Question) {
    onQuestion?.({ name, description, kind })
    return (Object.hasOwn(values, name) && values[name]?.trim()) || undefined
  }

  function needs(names: string[]) {
    const advice = machine ? ' Set it, and import again.' : ''
    return unfit(`It needs a value for ${names.join(', ')}.${advice}`)
  }

  function askForPath(name: string, description: string) {
    const answer = answerTo({ name, description, kind: 'path' })
    if (answer) return answer
    throw needs([name])
  }

  const home = () =>
    machine?.home ?? askForPath('userHome', "Your home directory on workbench's machine.")

  function project() {
    if (listed.project) return listed.project
    if (!machine)
      return askForPath('workspaceFolder', "The project's directory on workbench's machine.")
    // From the home directory, "the open project" would come to mean all of a person's files.
    if (ancestors(machine.home).includes(machine.cwd)) {
      throw unfit("It works in whichever project is open. Import it from that project's directory.")
    }
    followsProject = true
    return machine.cwd
  }

  const secret = (name: string, envName: string, rest?: Partial<Variable>): Variable => ({
    name,
    envName,
    kind: 'secret',
    ...rest,
  })
  const fileAt = (path: string) =>
    secret(path, envNameOf(basename(path)) || 'FILE', {
      kind: 'file',
      description: 'Paste this file.',
    })

  function input(id: string) {
    const declared = listed.inputs.get(id)
    const envName = envNameOf(id)
    return secret(id, !envName || SHELL_OWN.test(envName) ? `INPUT_${envName}` : envName, {
      description: textOr(child(declared, 'description'))?.slice(0, 200),
      fallback: textOr(child(declared, 'default')),
    })
  }

  function named(reference: string): Part {
    const [, name = '', fallback] = /^(.*?)(?::-(.*))?$/s.exec(reference) ?? []
    if (HOME.test(name)) return home()
    if (PROJECT.test(name)) return project()
    if (name === 'workspaceFolderBasename') return basename(project())
    if (name === 'pathSeparator' || name === '/') return sep
    if (name.startsWith('input:')) return input(name.slice('input:'.length))
    if (name.startsWith('file:')) return fileAt(name.slice('file:'.length))
    const bare = name.replace(/^env:/, '')
    return secret(bare, /^\w+$/.test(bare) ? bare : envNameOf(bare), { fallback })
  }

  function partOf({ 0: whole, groups = {} }: RegExpMatchArray, allowsBare: boolean): Part {
    const { braced, prefixed, bare, blank } = groups
    if (bare) return allowsBare && variableIn(bare) ? named(bare.replace(/[$%]/g, '')) : whole
    if (!blank) return named(braced ?? prefixed ?? '')
    // Many servers print the same blank, and each needs its own key.
    const name = `${listed.label?.slice(0, 100) ?? ''} ${blank}`.trim()
    return secret(name, envNameOf(name))
  }

  function parse(text: string, { bare } = { bare: true }) {
    const parts: Part[] = []
    let from = 0
    for (const match of text.matchAll(SPELLINGS)) {
      parts.push(text.slice(from, match.index), partOf(match, bare))
      from = match.index + match[0].length
    }
    return [...parts, text.slice(from)].filter((part) => part !== '')
  }

  function lookUp(variable: Variable) {
    const value = read(variable)
    const byName = !machine || variable.kind === 'file'
    if (value === undefined) unset.add(byName ? variable.name : variable.envName)
    return value
  }

  function read(variable: Variable) {
    const { name, envName, kind, fallback } = variable
    if (!machine) return answerTo(variable) ?? fallback
    if (kind !== 'file') {
      sources.add(`$${envName}`)
      return textOr(machine.env[envName]) || fallback
    }
    const folder = listed.project ?? resolve(listed.source.path ?? '', '..')
    const typed = name.replace(/^~(?=[/\\])/, () => machine.home)
    const path = machine.realPathOf(resolve(folder, typed))
    sources.add(path)
    return machine.read(path)?.trim()
  }

  function join(parts: Part[]) {
    const pieces = parts.map((part) => (typeof part === 'string' ? part : lookUp(part)))
    if (pieces.includes(undefined)) return undefined
    if (pieces.reduce((sum, piece = '') => sum + piece.length, 0) <= MAX_TEXT)
      return pieces.join('')
    throw tooLong()
  }

  function fill(all: Part[][]) {
    const missing = variablesAmong(all.flat()).filter((it) => lookUp(it) === undefined)
    const file = machine && missing.find(({ kind }) => kind === 'file')
    if (file) throw unfit(`It needs ${file.name}, which cannot be read.`)
    if (missing.length > 0) throw needs([...unset])
    // A short file can repeat a long value many times, so the limit is on them all together.
    join(all.flat())
    return all.map((parts) => join(parts) ?? '')
  }
  const expand = (...texts: string[]) => fill(texts.map((text) => parse(text)))

  return {
    home,
    project,
    followsProject: () => followsProject,
    unset: () => [...unset],
    sources: () => [...sources],
    parse,
    lookUp,
    join,
    expand,
    file: (path) => fill([[fileAt(machine ? expand(path).join('') : path)]]).join(''),
  }
}

/** Puts an entry's own `env` in place of the variables that name it, as its program would. */
export function withOwnEnv(text: string, env: Record<string, string> = {}): string {
  let length = 0
  return text.replace(/\$\{(?:env:)?(\w+)\}/g, (whole, name: string) => {
    const value = Object.hasOwn(env, name) ? (env[name] ?? '') : whole
    length += value.length
    if (length > MAX_TEXT) throw tooLong()
    return value
  })
}

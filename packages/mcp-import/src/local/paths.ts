import { dirname, extname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import { unfit } from '../errors.ts'
import { namesKey } from '../keys.ts'
import { ancestors, type Machine, type PathKind } from '../machine.ts'
import { envNameOf, type Variables } from '../variables.ts'

/** A mount, and what to create first if nothing is there yet. */
export interface NeededMount {
  path: string
  writable: boolean
  create?: PathKind
  /** It is one file that the server writes, so the server can make no other file beside it. */
  isAlone?: boolean
}

const SCRIPT = /\.([cm]?[jt]s|tsx|py|rb|php|sh|jar|dll)$/
const DATA = /\.(db|sqlite3?|duckdb|jsonl|ndjson|log)$/
const OTHER_FILE = /\.(json|ya?ml|toml|env|txt|md|csv|pem|crt|key)$/
// These read the name of a variable or a flag, as `envNameOf` spells it.
const NAMES_PATH = /(PATH|FILE|DIR|DIRECTORY|DIRECTORIES|DIRS|FOLDER|ROOT|REPO|REPOSITORY|VAULT)$/
const NAMES_DATA = /(^|_)(MEMORY|DB|DATABASE|LOG|OUTPUT|CACHE|STATE|STORAGE|STORE|DATA)(_|$)/
const NAMES_INPUT =
  /(^|_)(CONFIG|KUBECONFIG|CERTS?|CA|CREDENTIALS?|KEY|IDENTITY|ENV|EXECUTABLE)(_|$)|^(NODE_|PYTHON|CLASS)PATH$|^(JAVA_HOME|VIRTUAL_ENV)$/
const URL_PATH = /^\/(api|v\d+|mcp|sse|graphql|rest|rpc|messages|callback|oauth|auth|health)(\/|$)/
/** A sandbox has its own of these. */
const SYSTEM = /^\/(usr|bin|sbin|lib|lib64|proc|sys|dev)(\/|$)/
const HOME = '(/home/[^/]+|/Users/[^/]+|/root|~)'
/** Directories that hold much besides one server's files. `~` stands for the person's home. */
const BROAD = new RegExp(
  `^(/|/(tmp|var|var/tmp|var/log|var/lib|etc|opt|srv|mnt|run|home|Users)|${HOME}(/(Desktop|Documents|Downloads|Library|Library/Application Support|\\.(config|cache|local|local/share|local/bin|ssh|aws|gnupg|claude|codex|cursor|gemini)))?)$`,
)

export const isScript = (path: string) => SCRIPT.test(path)

const isWithin = (path: string, directory: string) => ancestors(path).includes(directory)

export interface PathOptions {
  machine?: Machine
  variables: Variables
  /** The directory that the command starts in, if its entry or its project says. */
  base?: string
}

/** The value as an absolute path, if it is a path. `name` is that of its variable or flag. */
export function pathIn(name: string, value: string, options: PathOptions): string | undefined {
  const { machine, variables, base } = options
  if (/[\n\0]|:\/\//.test(value) || value.length > 1024) return undefined
  if (/^[A-Za-z]:[\\/]/.test(value) && sep === '/') {
    throw unfit('It names a path on Windows, and workbench runs on another system.')
  }
  const isFileName = [SCRIPT, DATA, OTHER_FILE].some((it) => it.test(value))
  const fromBase = () => resolve(base ?? variables.project(), value)

  if (/^~([/\\]|$)/.test(value)) return join(variables.home(), value.slice(1))
  if (/^\.\.?([/\\]|$)/.test(value)) return fromBase()
  if (isAbsolute(value)) {
    // A key in base64 may begin with a slash too, and so does the path of a URL.
    const mayBeKey = !isFileName && (namesKey(name) || /^\/(?![A-Z]?[a-z]+(\/|$))/.test(value))
    return machine?.kindOf(value) || !(mayBeKey || URL_PATH.test(value))
      ? resolve(value)
      : undefined
  }
  if (!/^[\w.][\w./\\ -]*$/.test(value)) return undefined
  // A plain word, such as "run", is no path merely because a directory has that name.
  const mayBePath = NAMES_PATH.test(envNameOf(name)) || /[./\\]/.test(value)
  if (base && mayBePath && machine?.kindOf(fromBase())) return fromBase()
  // With no project to start in, a data file lands in the server's own home.
  const needsProject = base || !machine ? isFileName : isScript(value)
  return needsProject && !namesKey(name) ? fromBase() : undefined
}

export function isBroad(directory: string, machine?: Machine) {
  if (!machine) return BROAD.test(directory)
  const isBroadFrom = (home: string, path: string) =>
    isWithin(home, path) ||
    BROAD.test(isWithin(path, home) ? join('~', relative(home, path)) : path)
  // A project may hold a link to such a directory.
  const { home, realPathOf } = machine
  return isBroadFrom(home, directory) || isBroadFrom(realPathOf(home), realPathOf(directory))
}

/** Nothing is made where a README's example points, such as /path/to or another person's home. */
function requireCreatable(path: string, machine: Machine) {
  const nearest = ancestors(path).find(machine.kindOf)
  if (nearest && !/^\/(home|Users|mnt|media|Volumes|etc|run(\/.*)?)?$/.test(nearest)) return
  throw unfit(`It names ${path}, which does not exist. Correct the path, or create it.`)
}

/** What a confined command must see in order to use a path. */
export function mountFor(name: string, path: string, machine?: Machine): NeededMount | undefined {
  if (SYSTEM.test(path)) return undefined
  const found = machine?.kindOf(path)
  // The sandbox itself adds the rest of a script's package.
  if (found !== 'directory' && isScript(path)) return { path, writable: false }
  const words = envNameOf(name)
  const isMissing = machine !== undefined && !found
  const kind = found ?? (extname(path) || words.endsWith('FILE') ? 'file' : 'directory')
  const isData = DATA.test(path) || NAMES_DATA.test(words)
  const isInput = isWithin(path, '/etc') || /\.(pem|crt|key)$/.test(path) || NAMES_INPUT.test(words)

  // A program reads a configuration file, but often keeps its state in a configuration directory.
  const isConfigDirectory =
    words.includes('CONFIG') && (found === 'directory' || words.endsWith('DIR'))
  if (isInput && !isData && !isConfigDirectory) {
    return isMissing ? undefined : { path, writable: false }
  }
  if (isMissing) requireCreatable(path, machine)
  if (kind === 'directory') return { path, writable: true, create: isMissing ? kind : undefined }
  if (!isData && !isMissing) return { path, writable: true }

  // A database keeps a journal beside its file, and many servers save by replacing the file.
  const directory = dirname(path)
  if (!isBroad(directory, machine)) {
    const create = machine && !machine.kindOf(directory) ? 'directory' : undefined
    return { path: directory, writable: true, create }
  }
  return { path, writable: true, create: isMissing ? kind : undefined, isAlone: true }
}

/** Leaves out each mount that another one covers. */
export const withoutCovered = (mounts: NeededMount[]) =>
  mounts.filter(
    (mount, at) =>
      !mounts.some((other, otherAt) => {
        const isSame = other.path === mount.path && other.writable === mount.writable
        if (isSame) return otherAt < at
        const covers = `${mount.path}${sep}`.startsWith(`${other.path}${sep}`) && !mount.create
        return covers && (other.writable || !mount.writable)
      }),
  )

import { readdir } from 'node:fs/promises'
import { basename, dirname, extname, join, resolve } from 'node:path'
import { ancestorsOf, isWithin, readStart, statOf, type Trace, trace } from './paths.ts'
import type { FindProgram } from './programs.ts'
import { SYSTEM_DIRECTORIES } from './system.ts'

/** The parts of an install prefix that hold programs. `etc` is left out, since npm keeps tokens there. */
const PREFIX_PARTS = [
  'bin',
  'lib',
  'lib64',
  'libexec',
  'include',
  'share',
  'ssl/cacert.pem',
  'ssl/openssl.cnf',
  'Cellar',
  'opt',
  'pyvenv.cfg',
]
const PROJECT_FILES = [
  'package.json',
  'pyproject.toml',
  'setup.py',
  'requirements.txt',
  'deno.json',
  'Gemfile',
  'composer.json',
]
const SCRIPT = /\.([cm]?[jt]s|py|rb|sh|php|jar)$/
const INTERPRETER = /\/bin\/(node|bun|deno|(python|pypy)[\d.]*t?|ruby|perl|php|java|(ba)?sh)$/
/** A directory with more is no single project, and each entry costs a mount. */
const MAX_ENTRIES = 200

export interface RuntimeOptions {
  /** Paths of programs. The first is the command. */
  programs: string[]
  args: string[]
  cwd: string
  find: FindProgram
  /** The real path of the person's home. */
  personalHome: string
  /** Real paths whose content a confined command, or a package's author, can choose. */
  untrusted: string[]
}

export interface Runtime {
  /**
   * What the programs need to read, besides the system's directories. Some may not exist. Each is
   * traced only once, since a running command could change a link between its check and its use.
   */
  files: Trace[]
  /** Where they and their interpreters were found, for `PATH`. */
  directories: string[]
}

/** Follows programs through their links and `#!` lines, and the script that the arguments name. */
export async function runtimeOf(options: RuntimeOptions): Promise<Runtime> {
  const { find, personalHome, untrusted } = options
  const files: Trace[] = []
  const directories: string[] = []
  const seen = new Set<string>()
  const isUntrusted = (path: string) => untrusted.some((root) => isWithin(path, root))
  const isSystem = (path: string) => SYSTEM_DIRECTORIES.some((root) => isWithin(path, root))
  /** Whether a directory holds unrelated things, as the home, `~/.local` and `/tmp` do. */
  const isShared = (directory: string) =>
    isWithin(personalHome, directory) ||
    ancestorsOf(directory).length === 0 ||
    /^\/(home\/[^/]+|var\/tmp)$|\/(\.local|Desktop|Documents|Downloads)$/.test(directory)

  /**
   * A link or a `#!` line that a stranger wrote could name any file, to get it mounted. So past one
   * of those, only an interpreter's install prefix is shown.
   */
  async function addProgram(path: string, namedByStranger: boolean): Promise<void> {
    if (seen.has(path)) return
    seen.add(path)
    const program = await trace(path)
    const { real, links, stats } = program
    const isSuspect = namedByStranger || links.some((link) => isUntrusted(link.path))
    const isKnown = isUntrusted(real) || isSystem(real) || INTERPRETER.test(real)
    if (!stats?.isFile() || (isSuspect && !isKnown)) return

    files.push(program)
    for (const step of [...links.map((link) => link.path), real]) {
      if (!isSuspect || isUntrusted(step) || INTERPRETER.test(step))
        await addPrefix(step, isSuspect)
    }
    const interpreter = interpreterIn(await readStart(real, 512))
    if (interpreter) {
      if (!isSuspect) await addProject(real)
      const found = await find(interpreter)
      if (found) await addProgram(found, isSuspect || isUntrusted(real))
    }
    directories.push(dirname(path))
  }

  async function addPrefix(program: string, namedByStranger: boolean) {
    if (basename(dirname(program)) !== 'bin' || isSystem(program)) return
    const prefix = dirname(dirname(program))
    const isSuspect = namedByStranger || isUntrusted(program)
    for (const part of isUntrusted(program) ? [] : partsOf(prefix, program)) {
      const found = await trace(join(prefix, part))
      // A stranger may have made the prefix too, with a part that links to some other directory.
      if (!isSuspect || isWithin(found.real, prefix)) files.push(found)
    }
    if (!isShared(prefix) && (await statOf(join(prefix, 'pyvenv.cfg')))) {
      await addProgram(join(prefix, 'bin/python'), isSuspect)
    }
  }

  function partsOf(prefix: string, program: string): string[] {
    // `pip install --user` puts its packages in ~/.local/lib.
    if (isShared(prefix)) return basename(prefix) === '.local' ? ['lib'] : []
    return basename(program) === 'java' ? [...PREFIX_PARTS, 'conf'] : PREFIX_PARTS
  }

  /** Dot files are left out, since `.env`, `.npmrc` and `.git` hold credentials. */
  async function addProject(script: string) {
    if (isSystem(script) || isUntrusted(script)) return
    const above = ancestorsOf(script)
    for (const directory of above) {
      const modules = await trace(join(directory, 'node_modules'))
      // Anyone can make /tmp/node_modules a link to some other directory.
      if (basename(modules.real) === 'node_modules') files.push(modules)
    }

    for (const directory of above) {
      if (isShared(directory) || basename(directory) === 'node_modules') break
      const entries = await entriesOf(directory)
      if (!entries.some(({ name }) => PROJECT_FILES.includes(name))) continue
      return addEntries(
        directory,
        entries.filter(({ name }) => !name.startsWith('.') || name === '.venv'),
      )
    }
    if (isShared(dirname(script)) || !SCRIPT.test(script)) return
    const beside = await entriesOf(dirname(script))
    await addEntries(
      dirname(script),
      beside.filter((it) => it.isFile() && extname(it.name) === extname(script)),
    )
  }

  /** An entry that is a link could lead out of the project, so it is left out. */
  async function addEntries(directory: string, entries: { name: string }[]) {
    const found = await Promise.all(entries.map(({ name }) => trace(join(directory, name))))
    files.push(...found.filter(({ links }) => links.length === 0))
  }

  async function addScript(path: string) {
    const script = await trace(path)
    const { real, links, stats } = script
    if (!stats?.isFile() || links.some((link) => isUntrusted(link.path))) return
    files.push(script)
    await addProject(real)
  }

  for (const program of options.programs) await addProgram(program, false)
  const script = options.args.find((arg) => SCRIPT.test(arg) && !arg.startsWith('-'))
  const [first = '-'] = options.args
  if (script) await addScript(resolve(options.cwd, script))
  else if (INTERPRETER.test(options.programs[0] ?? '') && !first.startsWith('-')) {
    // An interpreter also takes a script with no extension, and Node takes a package's directory.
    await addScript(resolve(options.cwd, first))
    await addScript(resolve(options.cwd, first, 'package.json'))
  }
  return { files, directories: directories.filter((it) => !isSystem(it)) }
}

async function entriesOf(directory: string) {
  const entries = await readdir(directory, { withFileTypes: true }).catch(() => [])
  return entries.length > MAX_ENTRIES ? [] : entries
}

/** The program that a script's first line names, past `env` and its options. */
function interpreterIn(text: string): string | undefined {
  const [program, ...rest] = /^#!(.*)/.exec(text)?.[1]?.trim().split(/\s+/) ?? []
  return program?.endsWith('/env') ? rest.find((word) => !/^-|=/.test(word)) : program
}

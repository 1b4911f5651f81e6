import { readFileSync } from 'node:fs'
import { realpath } from 'node:fs/promises'
import { dirname, isAbsolute, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { runInThisContext } from 'node:vm'
import type { Jiti } from 'jiti'
import { hostModules, LAZY_MODULES } from './host-modules.ts'
import type { Importer } from './importer.ts'

const COMPILED_FILE = /\.([cm]?[jt]s|json)$/
const JITI_ERROR = 'exports.__JITI_ERROR__ = '

export interface SourceOptions {
  /** Compiled code. The importer uses what is here, and adds what it compiles. */
  compiled?: Map<string, string>
  /** Wraps each compilation, so that a time limit can leave it out. */
  whileCompiling?(compile: () => string): string
  /** Told which file is running, whenever that changes. */
  onFile?(file: string | undefined): void
}

/**
 * jiti resolves, compiles, and imports packages, but the plugin's own files are run here. jiti
 * would hand `.js` and `.mjs` to Node, which never reads a file twice, so a reload would miss edits.
 */
export async function createSourceImporter(
  dir: string,
  { compiled = new Map(), whileCompiling = (compile) => compile(), onFile }: SourceOptions = {},
): Promise<Importer> {
  const { createJiti } = await import('jiti')
  const virtualModules = hostModules(dir)
  const modules = new Map<string, { exports: unknown }>()
  const runs = new Map<string, Promise<void>>()
  const unfinished: string[] = []

  /** Runs a file: as an async function for `import`, or as a plain one for `require`. */
  function start(file: string, async: boolean, importers: string[] = []): unknown {
    const module = { exports: {} }
    modules.set(file, module)
    unfinished.push(file)
    onFile?.(file)
    if (file.endsWith('.json')) return Object.assign(module, { exports: JSON.parse(read(file)) })

    // The file cache would be shared with every other user of the temporary directory.
    const jiti = createJiti(file, { virtualModules, fsCache: false })
    // These are the variables that jiti's compiled code expects.
    const scope = {
      module,
      exports: module.exports,
      __filename: file,
      __dirname: dirname(file),
      jitiESMResolve: jiti.esmResolve,
      async jitiImport(specifier: string) {
        const own = ownFile(jiti, specifier)
        if (own) return importFile(own, [...importers, file])
        return LAZY_MODULES.get(specifier)?.() ?? jiti.import(specifier)
      },
      require: Object.assign((specifier: string) => {
        const own = ownFile(jiti, specifier)
        return own ? requireFile(own) : jiti(specifier)
      }, jiti),
    }
    const key = `${async ? 'import' : 'require'} ${file}`
    const code = compiled.get(key) ?? whileCompiling(() => compile(jiti, file, async))
    compiled.set(key, code)
    // The inner function lets a module declare its own `require` or `__dirname`.
    const inner = `${async ? 'async ' : ''}function () { ${code}\n}`
    const wrapper = `({ ${Object.keys(scope)} }) => (${inner}).call(exports)`
    return runInThisContext(wrapper, { filename: file, displayErrors: false })(scope)
  }

  function finish(file: string): void {
    unfinished.splice(unfinished.lastIndexOf(file), 1)
    onFile?.(unfinished.at(-1))
  }

  async function run(file: string, importers: string[]): Promise<void> {
    await start(file, true, importers)
    finish(file)
  }

  async function importFile(file: string, importers: string[]): Promise<unknown> {
    if (!modules.has(file)) runs.set(file, run(file, importers))
    // In a cycle the file is waiting for its importer, which gets what it has exported so far.
    if (!importers.includes(file)) await runs.get(file)
    return modules.get(file)?.exports
  }

  function requireFile(file: string): unknown {
    if (!modules.has(file)) {
      start(file, false)
      finish(file)
    }
    return modules.get(file)?.exports
  }

  return {
    import: (file) => importFile(file, []),
    files: () => [...modules.keys()],
    unfinished: () => unfinished,
  }
}

/**
 * Imports any file of a plugin, such as a test, with the compiler and the modules that the plugin
 * gets when it loads. There is no trial load and no time limit.
 */
export async function importPluginFile(pluginDir: string, file: string): Promise<unknown> {
  const dir = await realpath(pluginDir)
  return (await createSourceImporter(dir)).import(await realpath(resolve(dir, file)))
}

const read = (file: string) => new TextDecoder().decode(readFileSync(file))

function compile(jiti: Jiti, filename: string, async: boolean): string {
  const ts = /\.[cm]?ts$/.test(filename)
  const code = jiti.transform({ source: read(filename), filename, ts, async })
  if (!code.startsWith(JITI_ERROR)) return code
  const { line, message } = JSON.parse(code.slice(JITI_ERROR.length))
  throw new SyntaxError(`Syntax error on line ${line}: ${String(message).trim()}`)
}

/** The path of a source file named by location; undefined for a package or a built-in module. */
function ownFile(jiti: Jiti, specifier: string): string | undefined {
  if (!/^(\.|#|file:)/.test(specifier) && !isAbsolute(specifier)) return undefined
  const file = fileURLToPath(jiti.esmResolve(specifier))
  return COMPILED_FILE.test(file) ? file : undefined
}

import { readFileSync } from 'node:fs'
import { dirname, isAbsolute } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { createJiti as CreateJiti, Jiti } from 'jiti'
import { compileSteps, compileSync, type ModuleScope } from './compile.ts'
import type { Deadline } from './deadline.ts'
import { hostModules } from './host-modules.ts'
import type { Importer } from './importer.ts'

const COMPILED_FILE = /\.([cm]?[jt]s|json)$/

/**
 * jiti resolves, compiles, and imports packages; the plugin's own files are run here. Left to
 * itself, jiti hands `.js` and `.mjs` to Node, which never reads a file twice, and nothing could
 * stop a file that spins or tell which one did.
 */
export function createSourceImporter(
  createJiti: typeof CreateJiti,
  dir: string,
  deadline: Deadline,
): Importer {
  const virtualModules = hostModules(dir)
  const modules = new Map<string, { exports: unknown }>()
  const runs = new Map<string, Promise<void>>()
  const unfinished = new Set<string>()

  function begin(file: string, importers: string[] = []) {
    const module = { exports: {} }
    modules.set(file, module)
    unfinished.add(file)
    // The file cache would be shared with every other user of the temporary directory.
    const jiti = createJiti(file, { virtualModules, fsCache: false })
    const scope: ModuleScope = {
      module,
      exports: module.exports,
      __filename: file,
      __dirname: dirname(file),
      __checkDeadline: deadline.check,
      jitiESMResolve: jiti.esmResolve,
      async jitiImport(specifier) {
        const own = ownFile(jiti, specifier)
        return own ? importFile(own, [...importers, file]) : jiti.import(specifier)
      },
      require: Object.assign((specifier: string) => {
        const own = ownFile(jiti, specifier)
        return own ? requireFile(own) : jiti(specifier)
      }, jiti),
    }
    return { jiti, scope, source: new TextDecoder().decode(readFileSync(file)) }
  }

  async function runSteps(file: string, importers: string[]): Promise<void> {
    const { jiti, scope, source } = begin(file, importers)
    const steps = deadline.exempt(() => compileSteps(jiti, file, source))(scope)
    let step: IteratorResult<unknown> | undefined
    while (!step?.done) step = await deadline.interrupt(() => steps.next(step?.value))
    unfinished.delete(file)
  }

  async function importFile(file: string, importers: string[]): Promise<unknown> {
    if (file.endsWith('.json')) return requireFile(file)
    if (!modules.has(file)) runs.set(file, runSteps(file, importers))
    // In a cycle the file is waiting for its importer, which gets what it has exported so far.
    if (!importers.includes(file)) await runs.get(file)
    return modules.get(file)?.exports
  }

  function requireFile(file: string): unknown {
    if (!modules.has(file)) {
      const { jiti, scope, source } = begin(file)
      if (file.endsWith('.json')) scope.module.exports = JSON.parse(source)
      else deadline.exempt(() => compileSync(jiti, file, source))(scope)
      unfinished.delete(file)
    }
    return modules.get(file)?.exports
  }

  return {
    import: (file) => importFile(file, []),
    files: () => [...modules.keys()],
    unfinished: () => [...unfinished],
  }
}

/** The path of a source file named by location; undefined for a package or a built-in module. */
function ownFile(jiti: Jiti, specifier: string): string | undefined {
  if (!/^(\.|#|file:)/.test(specifier) && !isAbsolute(specifier)) return undefined
  const file = fileURLToPath(jiti.esmResolve(specifier))
  return COMPILED_FILE.test(file) ? file : undefined
}

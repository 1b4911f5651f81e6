import { runInThisContext } from 'node:vm'
import type { Jiti } from 'jiti'

/** The variables that compiled code expects. The two `jiti` names are jiti's choice. */
export interface ModuleScope {
  module: { exports: unknown }
  exports: unknown
  require(specifier: string): unknown
  __filename: string
  __dirname: string
  jitiImport(specifier: string): Promise<unknown>
  jitiESMResolve(specifier: string): string
  __checkDeadline(): void
}

const SCOPE =
  '{ module, exports, require, __filename, __dirname, jitiImport, jitiESMResolve, __checkDeadline }'
const JITI_ERROR = 'exports.__JITI_ERROR__ = '

/** The slice of Babel's paths that the plugin below uses. */
interface BabelPath {
  node: { type: string; body: { body: unknown[] } }
  getFunctionParent(): BabelPath | null
  ensureBlock(): void
  traverse(visitor: Record<string, (path: BabelPath) => void>): void
}

/**
 * Makes a module stoppable. Each top-level `await`, imports included, becomes a `yield`, so that
 * the loader resumes the module itself, under a time limit. Each loop checks that limit, which
 * covers functions that resume on their own.
 */
function stoppable(babel: { template: { statement: { ast(code: string): unknown } } }) {
  const instrument = (program: BabelPath) =>
    program.traverse({
      AwaitExpression(path) {
        if (!path.getFunctionParent()) path.node.type = 'YieldExpression'
      },
      Loop(path) {
        path.ensureBlock()
        path.node.body.body.unshift(babel.template.statement.ast('__checkDeadline()'))
      },
    })
  return { visitor: { Program: { exit: instrument } } }
}

/** For `import`: the module as a generator that pauses wherever it waits. */
export function compileSteps(
  jiti: Jiti,
  file: string,
  source: string,
): (scope: ModuleScope) => AsyncGenerator<unknown, unknown, unknown> {
  return compile(jiti, file, source, true)
}

/** For `require`: the module as a plain function. */
export function compileSync(
  jiti: Jiti,
  file: string,
  source: string,
): (scope: ModuleScope) => void {
  return compile(jiti, file, source, false)
}

function compile(jiti: Jiti, filename: string, source: string, async: boolean) {
  const ts = /\.[cm]?ts$/.test(filename)
  const code = jiti.transform({ source, filename, ts, async, babel: { plugins: [stoppable] } })
  if (code.startsWith(JITI_ERROR)) {
    const { line, message } = JSON.parse(code.slice(JITI_ERROR.length))
    throw new SyntaxError(`Syntax error on line ${line}: ${String(message).trim()}`)
  }
  // The inner function lets a module declare its own `require` or `__dirname`.
  const inner = `${async ? 'async function*' : 'function'} () { ${code}\n}`
  return runInThisContext(`(${SCOPE}) => (${inner}).call(exports)`, {
    filename,
    displayErrors: false,
  })
}

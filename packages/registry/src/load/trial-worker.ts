// The entry of the worker that trial.ts starts. It loads each plugin that it is sent, and reports.
import { setImmediate } from 'node:timers/promises'
import { parentPort } from 'node:worker_threads'
import { messageOf } from '@workbench/common'
import { type Tool, verifyInputSchema } from '@workbench/plugin-sdk'
import { originsInFiles } from '../hosts/own-sources.ts'
import { failed, type Loaded, type Problem } from '../plugin.ts'
import { type Failure, failureOf, type Importer } from './importer.ts'
import { type Layout, readPlugin } from './read-plugin.ts'
import { createSourceImporter } from './source-importer.ts'

/** The work that the real load need not repeat. */
export interface Passed {
  compiled: Map<string, string>
  origins?: string[]
  /** The tools whose `inputSchema` cannot be used, by name. */
  badSchemas: Map<string, Problem>
}

export type TrialMessage =
  | { type: 'clock'; action: 'restart' | 'pause' | 'resume' }
  | { type: 'file'; file?: string }
  | { type: 'crashed'; failure: Failure }
  /** A `Loaded` holds no plugin, only the reasons. */
  | { type: 'done'; result: Passed | Loaded }

/** A plugin's code can post on the same port, so these messages have a key of their own. */
const send = (message: TrialMessage) => parentPort?.postMessage({ pluginTrial: message })

let current: Importer | undefined

function crashed(error: unknown): void {
  const failure = current ? failureOf(error, current) : { message: messageOf(error) }
  send({ type: 'crashed', failure })
}

/** Our own work, such as compiling, does not count towards the plugin's time limit. */
function untimed<Result>(work: () => Result): Result {
  send({ type: 'clock', action: 'pause' })
  try {
    return work()
  } finally {
    send({ type: 'clock', action: 'resume' })
  }
}

async function tryPlugin(layout: Layout): Promise<Passed | Loaded> {
  const compiled = new Map<string, string>()
  const onFile = (file?: string) => send({ type: 'file', file })
  const options = { compiled, whileCompiling: untimed, onFile }
  const importer = await createSourceImporter(layout.dir, options)
  current = importer
  send({ type: 'clock', action: 'restart' })
  try {
    const loaded = await readPlugin(layout, importer, (integration) =>
      untimed(() => originsInFiles(integration, importer.files())),
    )
    const [plugin] = loaded.plugins
    if (!plugin) return loaded
    const badSchemas = await findBadSchemas(layout, plugin.tools)
    return { compiled, origins: plugin.integration.writtenOrigins, badSchemas }
  } catch (error) {
    const { file = layout.dir, message } = failureOf(error, importer)
    return failed(layout.name, file, message)
  }
}

async function findBadSchemas({ name: plugin, dir, toolsFile: file = dir }: Layout, tools: Tool[]) {
  const problems = new Map<string, Problem>()
  for (const { name, inputSchema } of tools) {
    // A plugin may have thousands of tools, so each has the time limit to itself.
    send({ type: 'clock', action: 'restart' })
    await verifyInputSchema(inputSchema).catch((error) => {
      const message = `${messageOf(error).replace(/\.$/, '')}. The tool is left out.`
      problems.set(name, { severity: 'error', plugin, file, field: `${name}.inputSchema`, message })
    })
  }
  return problems
}

// In a worker, `process` is the worker's own, so these handlers do not affect the server.
process.on('uncaughtException', crashed).on('unhandledRejection', crashed)

parentPort?.on('message', async (layout: Layout) => {
  const result = await tryPlugin(layout)
  // Node reports an unhandled rejection only once the current turn ends.
  await setImmediate()
  send({ type: 'done', result })
})

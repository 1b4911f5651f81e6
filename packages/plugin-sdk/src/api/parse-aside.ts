import { codeOf, createKeyedQueue, createThreadPool, type ThreadJob } from '@workbench/common'
import pLimit from 'p-limit'
import type { ToolContext } from '../tool.ts'
import { boundedParse, isTooHard, tooHard } from './bounded.ts'
import { ToolError, type ToolErrorCode } from './tool-error.ts'

/** Arguments of up to this many characters need no thread. Four times as many can take 100 ms. */
const IN_PLACE = 500
const TIMEOUT_MS = 15_000

const threads = createThreadPool({ resourceLimits: { maxOldGenerationSizeMb: 512 }, maxIdle: 2 })
const limit = pLimit(8)
const runInThread = (job: ThreadJob) =>
  limit(threads.run, job).catch((error) => {
    throw codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY' ? tooHard(error) : error
  })

/** Each person has one thread at a time, so one person's slow text makes no one else wait. */
const turns = createKeyedQueue()
/** Each function as it was last seen. Another in its place means that its plugin was reloaded. */
const seen = new Map<string, unknown>()

/** Roughly the length of `value` as JSON. It stops counting soon after `room`, however large that is. */
function sizeOf(value: unknown, room = IN_PLACE): number {
  if (typeof value === 'string') return value.length + 2
  if (ArrayBuffer.isView(value)) return value.byteLength
  if (typeof value !== 'object' || value === null) return 4
  let size = 2
  for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    if (size > room) break
    size += String(key).length + sizeOf(item, room - size)
  }
  return size
}

/**
 * Calls `module[name](...args)` in another thread, so that long text does not hold up the server.
 * The function, which may be async, takes and returns plain data. Its module says where it is, with
 * `export const moduleUrl = import.meta.url`.
 */
export async function parseAside<
  Name extends string,
  Module extends { moduleUrl: string } & Record<Name, (...args: never[]) => unknown>,
>(
  { userId }: Pick<ToolContext, 'userId'>,
  module: Module,
  name: Name,
  ...args: Parameters<Module[Name]>
): Promise<Awaited<ReturnType<Module[Name]>>> {
  type Result = Awaited<ReturnType<Module[Name]>>
  const url = module.moduleUrl
  const inPlace = () => boundedParse(() => module[name](...args) as Result)
  // A thread of Node 20 cannot load TypeScript.
  if (!/\.m?js$/.test(url) || sizeOf(args) <= IN_PLACE) return inPlace()

  const key = `${url}#${name}`
  if (seen.has(key) && seen.get(key) !== module[name]) threads.retire()
  seen.set(key, module[name])
  const outcome = await turns.run(userId, () =>
    runInThread({ url, name, args, timeoutMs: TIMEOUT_MS }),
  )
  if ('value' in outcome) return outcome.value as Result
  // The server provides a custom plugin with the SDK and zod, which a thread cannot find.
  if (!outcome.isLoaded) return inPlace()
  if (isTooHard(outcome)) throw tooHard(outcome)
  const { code, message, details } = outcome
  throw code && details
    ? new ToolError(code as ToolErrorCode, message, { details })
    : new Error(message)
}

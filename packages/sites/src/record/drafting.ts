import { extname } from 'node:path'
import { CodedError, codeOf, createThreadPool, parseJson } from '@workbench/common'
import type { Drafted } from '@workbench/site-tools'
import pLimit from 'p-limit'
import type { Job } from './draft-tools.ts'

const ENTRY = new URL(`./draft-tools${extname(import.meta.url)}`, import.meta.url).href
const TIMEOUT_MS = 30_000

// A thread has held a session's credentials, so none is kept for the next person.
const threads = createThreadPool({ resourceLimits: { maxOldGenerationSizeMb: 1024 }, maxIdle: 0 })
const limit = pLimit(2)

const tooLarge = () =>
  new CodedError('INVALID_REQUEST', 'The recording is too large to read. Record a shorter job.')

async function inThread(job: Job): Promise<string> {
  const call = { url: ENTRY, name: 'run', args: [job], timeoutMs: TIMEOUT_MS }
  const outcome = await threads.run(call).catch((error) => {
    throw codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY' ? tooLarge() : error
  })
  if ('value' in outcome) return String(outcome.value)
  const { message, code, details } = outcome
  if (code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw tooLarge()
  if (details) throw new CodedError(code as CodedError['code'], message, { details })
  throw new Error(`A recording could not be read: ${message}`)
}

/** Drafts in a thread, since a recording may be tens of megabytes. */
export async function draft(job: Job): Promise<Drafted> {
  // A thread of Node 20 cannot load TypeScript, which is what runs before the build.
  const json = ENTRY.endsWith('.ts') ? (await import(ENTRY)).run(job) : limit(inThread, job)
  return parseJson(await json) as Drafted
}

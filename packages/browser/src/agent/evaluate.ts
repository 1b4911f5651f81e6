import { CodedError } from '@workbench/common'
import { clip, PART_LENGTH } from '../text.ts'
import type { Args } from '../tools/commands.ts'
import type { Step } from './session.ts'

/** Runs in the page, so that a huge result is cut before it crosses to the server. */
async function runScript({ script, max }: { script: string; max: number }) {
  try {
    // biome-ignore lint/security/noGlobalEval: running the agent's script in its tab is the job
    const outcome = globalThis.eval(script)
    const value = await (typeof outcome === 'function' ? outcome() : outcome)
    const json = JSON.stringify(value, (_, item) => (typeof item === 'bigint' ? `${item}` : item))
    return { json: (json ?? 'null').slice(0, max), length: json?.length ?? 0 }
  } catch (error) {
    return { thrown: String(error).slice(0, max) }
  }
}

export async function evaluate({ tab }: Step, { script }: Args<'evaluate'>) {
  const reply = await tab.page.evaluate(runScript, { script, max: PART_LENGTH })
  if (reply.thrown !== undefined) {
    const hint = /^SyntaxError.*(await|return)/.test(reply.thrown)
      ? ' To use await or return, give a function: async () => { … }.'
      : ''
    throw new CodedError('TOOL_FAILED', `The script threw ${clip(reply.thrown, 1000)}.${hint}`)
  }
  if (reply.length > PART_LENGTH) return { truncatedJson: reply.json, totalLength: reply.length }
  const value: unknown = JSON.parse(reply.json)
  return { value }
}

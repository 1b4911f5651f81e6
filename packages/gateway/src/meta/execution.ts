import { type Caller, isFailure, type Outcome, toFailure } from '@workbench/core'
import pLimit from 'p-limit'
import { z } from 'zod'
import type { Execute, Execution } from '../call/execute.ts'
import { type Image, liftImages } from '../results/images.ts'
import type { LongResults } from '../results/long-results.ts'
import { defineMetaTool, type MetaTool } from './meta-tool.ts'

const MAX_EXECUTIONS = 100
const AT_ONCE = 8

export const ExecutionSchema = z.object({
  tool: z.string(),
  // Left for the tool's own schema to check, so that bad arguments fail only their execution.
  args: z.unknown().meta({ type: 'object', additionalProperties: true }).optional(),
  account: z.string().optional().describe('Which account, where the user has several.'),
  select: z
    .array(z.string().max(500))
    .max(100)
    .optional()
    .describe('Keep only these fields of the result, as dotted paths such as "items.title".'),
})

export type Present = ReturnType<typeof presenter>

/** Fits one reply's outcomes to a model's context: images go to `images`, and long results are cut. */
export const presenter =
  (longResults: LongResults) =>
  ({ userId }: Caller, outcomes: Outcome[], images: Image[]) => {
    const reply = longResults.startReply(userId)
    const presenters = outcomes.map((outcome) => {
      if (isFailure(outcome)) {
        reply.reserve(outcome)
        return () => outcome
      }
      const { result, text, warnings } = outcome
      if (warnings) reply.reserve({ warnings })
      const fitResult = reply.add(liftImages(result, images))
      const fitText = text === undefined ? undefined : reply.add(text)
      return async () => {
        try {
          const said = await fitText?.()
          return {
            ...(await fitResult()),
            ...(said && { text: 'resultId' in said ? said : text }),
            ...(warnings && { warnings }),
          }
        } catch (error) {
          return toFailure(error)
        }
      }
    })
    return Promise.all(presenters.map((present) => present()))
  }

export function executionTools(execute: Execute, longResults: LongResults): MetaTool[] {
  const present = presenter(longResults)
  return [
    defineMetaTool({
      name: 'execute_tools',
      description:
        'Run tools found with search_tools. Executions run in parallel, so make dependent ones in separate calls. Each gives {result} or {error, message}, in order. A long result comes in parts: continue with read_result.',
      readOnly: false,
      inputSchema: z.object({
        executions: z
          .array(ExecutionSchema)
          .min(1)
          .max(MAX_EXECUTIONS, `A batch holds at most ${MAX_EXECUTIONS} executions.`),
      }),
      async run({ caller, signal }, { executions }) {
        const run = (execution: Execution) => execute(caller, execution, signal)
        const outcomes = await (executions.length > AT_ONCE
          ? pLimit(AT_ONCE).map(executions, run)
          : Promise.all(executions.map(run)))

        const images: Image[] = []
        const results = await present(caller, outcomes, images)
        return { value: { results }, images, isError: results.every(isFailure) }
      },
    }),

    defineMetaTool({
      name: 'read_result',
      description: 'Read the next part of a long result. Results are kept for 15 minutes.',
      readOnly: true,
      inputSchema: z.object({
        resultId: z.string(),
        offset: z.int().min(0).describe('The nextOffset of the part before.'),
      }),
      run: async ({ caller }, { resultId, offset }) => ({
        value: await longResults.read(caller.userId, resultId, offset),
      }),
    }),
  ]
}

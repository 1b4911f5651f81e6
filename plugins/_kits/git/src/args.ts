import { textPageArgs } from '@workbench/plugin-sdk'
import { z } from 'zod'

export const text = (description: string) => z.string().min(1).describe(description)
export const id = (description: string) => z.int().positive().describe(description)

export const refArg = text('A branch, tag or commit. By default, the default branch.').optional()

export const pushArg = z.boolean().default(false).describe('Also allow git push.')

/** The arguments of a tool that reads a file or lists a folder. */
export const browseArgs = {
  path: z.string().default('').describe('Such as "src/app.ts". By default, the root folder.'),
  ref: refArg,
  ...textPageArgs,
  limit: textPageArgs.limit.describe('Most characters of a file, or entries of a folder.'),
}

export const isRoot = (path: string) => /^\.?\/?$/.test(path)

/** Where in a diff a comment goes. */
export const DiffPosition = z.object({
  path: text('The file, as the diff names it.'),
  line: id('The line in that file. It must be part of the diff.'),
  side: z
    .enum(['LEFT', 'RIGHT'])
    .default('RIGHT')
    .describe('LEFT for removed lines, numbered as in the old file.'),
})
export type DiffPosition = z.infer<typeof DiffPosition>

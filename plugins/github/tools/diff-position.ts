import { id, text } from '@workbench/git-kit'
import { z } from 'zod'

/** Where in a pull request's diff a comment goes. */
export const DiffPosition = z.object({
  path: text('The file, as the diff names it.'),
  line: id('The line in that file, or the last of a range. It must be part of the diff.'),
  startLine: id('The first line of a range.').optional(),
  side: z
    .enum(['LEFT', 'RIGHT'])
    .optional()
    .describe('LEFT for removed lines, numbered as in the old file. By default, RIGHT.'),
})

export function toPosition({
  path,
  line,
  startLine,
  side = 'RIGHT',
}: z.infer<typeof DiffPosition>) {
  // GitHub refuses a range of one line.
  const isRange = startLine !== undefined && startLine !== line
  return { path, line, side, ...(isRange && { start_line: startLine, start_side: side }) }
}

import type { DiffPosition } from '@workbench/git-kit'
import { path, type ToolContext, ToolError } from '@workbench/plugin-sdk'
import { api } from './api.ts'
import { type MrRef, mrPath } from './args.ts'
import { type FileDiff, getFileDiffs } from './diffs.ts'
import type { MergeRequest } from './mrs.ts'

const HUNK_HEADER = /^@@ -(\d+)\S* \+(\d+)/

/** GitLab knows an added line by its new number, a removed one by its old, and the rest by both. */
function* numberedLines(hunks: string): Generator<{ old_line?: number; new_line?: number }> {
  let oldLine = 0
  let newLine = 0
  for (const line of hunks.split('\n')) {
    const header = HUNK_HEADER.exec(line)
    if (header) [oldLine, newLine] = [Number(header[1]), Number(header[2])]
    else if (line.startsWith('+')) yield { new_line: newLine++ }
    else if (line.startsWith('-')) yield { old_line: oldLine++ }
    else if (line.startsWith(' ')) yield { old_line: oldLine++, new_line: newLine++ }
  }
}

async function findFile(
  ctx: ToolContext,
  ref: MrRef,
  name: string,
  cursor?: string,
): Promise<FileDiff | undefined> {
  const { items, nextCursor } = await getFileDiffs(ctx, path`${mrPath(ref)}/diffs`, cursor)
  const file = items.find(({ old_path, new_path }) => new_path === name || old_path === name)
  return !file && nextCursor ? findFile(ctx, ref, name, nextCursor) : file
}

export async function toPosition(ctx: ToolContext, ref: MrRef, at: DiffPosition) {
  const file = await findFile(ctx, ref, at.path)
  const numbering = at.side === 'LEFT' ? 'old_line' : 'new_line'
  const line = [...numberedLines(file?.diff ?? '')].find((it) => it[numbering] === at.line)
  if (!file || !line) {
    const message = `Line ${at.line} of ${at.path} is not in the diff. See gitlab_get_mr_diff.`
    throw new ToolError('INVALID_ARGS', message)
  }
  const { diff_refs } = await api(ctx).get<MergeRequest>(mrPath(ref))
  const { old_path, new_path } = file
  return { position_type: 'text', ...diff_refs, old_path, new_path, ...line }
}

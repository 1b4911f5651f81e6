import { createHash } from 'node:crypto'
import type { Link } from 'mdast'
import { gfmToMarkdown } from 'mdast-util-gfm'
import { toMarkdown } from 'mdast-util-to-markdown'
import type { Kept } from './links.ts'
import { link, text } from './nodes.ts'
import type { Block } from './parse.ts'

export interface ReadBlock<Source> {
  /** Absent for a block that shows nothing, such as an empty paragraph. */
  node: Block | undefined
  source: Source
  /** What `node` leaves out, such as `text colour`. */
  extras: string[]
}

export type Reading<Source> = ReturnType<typeof createReading<Source>>

/** Collects a document as Markdown, with all that is needed to write it back without loss. */
export function createReading<Source>() {
  const blocks: ReadBlock<Source>[] = []
  const kept = new Map<string, Kept<Source>>()
  const extras = new Set<string>()

  return {
    blocks,
    kept,
    /** Records something in the block being read that its Markdown will not show. */
    note(extra: string): void {
      extras.add(extra)
    },
    /** A link that stands for `source`. Its id depends on nothing else in the document. */
    keep(source: Source, kind: string, detail = ''): Link {
      const digest = createHash('sha256').update(JSON.stringify([kind, source]))
      const id = digest.digest('hex').slice(0, 10)
      kept.set(id, { kind, source, count: (kept.get(id)?.count ?? 0) + 1 })
      const shown = detail.replace(/\s+/g, ' ').trim()
      return link(`keep:${id}`, [text(shown ? `${kind}: ${shown}` : kind)])
    },
    /** Ends a top-level block. */
    add(source: Source, node: Block | undefined): void {
      blocks.push({ source, node, extras: [...extras] })
      extras.clear()
    },
  }
}

export function writeMarkdown(children: Block[]): string {
  const extensions = [gfmToMarkdown({ tablePipeAlign: false })]
  return toMarkdown({ type: 'root', children }, { bullet: '-', rule: '-', extensions }).trimEnd()
}

export function markdownOf<Source>({ blocks }: Reading<Source>): string {
  return writeMarkdown(blocks.flatMap(({ node }) => node ?? []))
}

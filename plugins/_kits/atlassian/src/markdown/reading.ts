import { createHash } from 'node:crypto'
import type { Link, Paragraph } from 'mdast'
import { gfmToMarkdown } from 'mdast-util-gfm'
import {
  defaultHandlers,
  type Handle,
  type Join,
  type Options,
  toMarkdown,
} from 'mdast-util-to-markdown'
import type { Kept } from './links.ts'
import { link, text, textIn } from './nodes.ts'
import type { Block, Inline } from './parse.ts'

export interface ReadBlock<Source> {
  /** Absent for a block that shows nothing, such as an empty paragraph. */
  node: Block | undefined
  source: Source
  /** What `node` leaves out, such as `text colour`, unless a part within it holds the note. */
  extras: string[]
}

/** Where a node came from. Its frame is what surrounds its content: a tag, an id, a width. */
export interface Part<Source> {
  source: Source
  /** What is lost when its content changes. */
  extras: Set<string>
  /** What is lost only when no block of the new text is taken for this one. */
  frame: Set<string>
  /** Whether a changed node can still go in the frame. */
  fits?: (node: Block) => boolean
  /** A table cell's blocks, which its Markdown joins with line breaks. */
  paragraphs?: Paragraph[]
  /** A table row that a cell of the row above reaches into. */
  isJoinedAbove?: boolean
}

export type Reading<Source> = ReturnType<typeof createReading<Source>>

/** Collects a document as Markdown, with all that is needed to write it back without loss. */
export function createReading<Source>() {
  const blocks: ReadBlock<Source>[] = []
  const kept = new Map<string, Kept<Source>>()
  const parts = new Map<Block, Part<Source>>()
  let notes: Omit<Part<Source>, 'source'> = { extras: new Set(), frame: new Set() }

  return {
    blocks,
    kept,
    parts,
    /** Records something in the text being read that its Markdown will not show. */
    note(extra: string): void {
      notes.extras.add(extra)
    },
    /** Records something that the part being read keeps through a change that `fits`. */
    noteFrame(extra: string, fits?: (node: Block) => boolean): void {
      notes.frame.add(extra)
      notes.fits ??= fits
    },
    /** Reads a block, list item, row or cell, so that an edit elsewhere leaves it as it is. */
    part<Node extends Block | undefined>(source: Source, read: () => Node): Node {
      const outer = notes
      notes = { extras: new Set(), frame: new Set() }
      const node = read()
      if (node) parts.set(node, { source, ...notes })
      notes = outer
      return node
    },
    /** A link that stands for `source`. Its id depends on nothing else in the document. */
    keep(source: Source, kind: string, detail = ''): Link {
      const digest = createHash('sha256').update(JSON.stringify([kind, source]))
      const id = digest.digest('hex').slice(0, 10)
      const node = link(`keep:${id}`, labelOf(kind, detail))
      kept.set(id, { kind, source, label: textIn(node), count: (kept.get(id)?.count ?? 0) + 1 })
      return node
    },
    /** Ends a top-level block. */
    add(source: Source, node: Block | undefined): void {
      blocks.push({ source, node, extras: [...notes.extras] })
      if (node && !parts.has(node)) parts.set(node, { source, ...notes })
      notes = { extras: new Set(), frame: new Set() }
    },
  }
}

/** Lines stay lines. One whose spaces matter is code, since Markdown would fold them. */
function labelOf(kind: string, detail: string): Inline[] {
  const lines = detail.trimEnd().split(/\r?\n/)
  const start = lines.findIndex((line) => line.trim())
  if (start < 0) return [text(kind)]
  if (start === lines.length - 1) return [text(`${kind}: ${detail.trim().replace(/\s+/g, ' ')}`)]
  const shown = lines.slice(start).flatMap((line): Inline[] => {
    const value = line.trimEnd()
    if (!value) return [{ type: 'break' }]
    return [{ type: 'break' }, { type: /^\s|\s\s|\t/.test(value) ? 'inlineCode' : 'text', value }]
  })
  return [text(`${kind}:`), ...shown]
}

export function writeMarkdown(children: Block[]): string {
  const extensions = [gfmToMarkdown({ tablePipeAlign: false })]
  const options = {
    bullet: '-',
    rule: '-',
    extensions,
    join: [joinInItem],
    handlers: { break: lineBreak },
  } satisfies Options
  return toMarkdown({ type: 'root', children }, options).trimEnd()
}

/** A `###` heading is one line, in which the library would write a space for a break. */
const lineBreak: Handle = (node, parent, state, info) =>
  state.stack.includes('headingAtx') ? '<br>' : defaultHandlers.break(node, parent, state, info)

/** Without a blank line, most blocks would run on into the one before. A list under text does not. */
const joinInItem: Join = (left, right, parent) => {
  if (parent.type !== 'listItem') return undefined
  if (left.type !== 'paragraph' || right.type !== 'list') return 1
  return (right.start ?? 1) === 1 && right.children[0]?.children[0]?.type === 'paragraph' ? 0 : 1
}

export function markdownOf<Source>({ blocks }: Reading<Source>): string {
  return writeMarkdown(blocks.flatMap(({ node }) => node ?? []))
}

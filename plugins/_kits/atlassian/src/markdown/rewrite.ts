import { ToolError } from '@workbench/plugin-sdk'
import type { Link } from 'mdast'
import { keptId } from './links.ts'
import { textIn } from './nodes.ts'
import { blocksIn, originalOf } from './originals.ts'
import { pair } from './pair.ts'
import { type Block, parseMarkdown } from './parse.ts'
import { type Part, type Reading, writeMarkdown } from './reading.ts'
import { createPlanner, likenessOf, type Step } from './steps.ts'

/** A top-level step. If it was edited, blocks that show nothing go `before` and `after` it. */
export interface TopStep<Source> extends Step<Source> {
  before: Source[]
  after: Source[]
}

/** Plans to replace a document with `markdown`, and lists what the document would lose. */
export function planRewrite<Source>(current: Reading<Source>, markdown: string) {
  const nodes = parseMarkdown(markdown)
  const olds = shownBlocks(current)
  const before = olds.map(({ parsed }) => likenessOf(parsed))
  const after = nodes.map(likenessOf)
  const pairs = pair(before, after)
  const isSame = pairs.map((from, to) => before[from ?? -1]?.key === after[to]?.key)
  const unchanged = new Set(pairs.filter((_, to) => isSame[to]))
  const changedOlds = olds.filter((_, from) => !unchanged.has(from))
  const changedNodes = nodes.filter((_, to) => !isSame[to])
  checkLabels(current, changedNodes)

  const originals = new Map(
    changedOlds.map((old) => [old, originalOf(old.read, old.parsed, current)]),
  )
  const { plan, used } = createPlanner([...originals.values()], changedNodes)
  const steps = nodes.map((node, to): TopStep<Source> => {
    const old = olds[pairs[to] ?? -1]
    if (!old || !isSame[to]) {
      return {
        ...plan(node, old && originals.get(old)),
        before: old?.before ?? [],
        after: old?.after ?? [],
      }
    }
    const sources = [...old.before, old.source, ...old.after]
    return { node, children: [], sources, before: [], after: [] }
  })

  const lostFormatting = changedOlds.flatMap(({ read }) => lostNotes(read, current, used))
  return { steps, losses: [...lostLinks(current, nodes), ...lostFormatting] }
}

/** A block that shows nothing stays with the one before it, or at the start with the first. */
function shownBlocks<Source>(reading: Reading<Source>) {
  const leading: Source[] = []
  const shown = []
  let hidden = leading
  for (const { node: read, source } of reading.blocks) {
    if (!read) {
      hidden.push(source)
      continue
    }
    hidden = []
    // Through the parser, as the new text has been: a bare address, say, comes back as a link.
    const [parsed = read] = parseMarkdown(writeMarkdown([read]))
    const before: Source[] = shown.length === 0 ? leading : []
    shown.push({ read, parsed, source, before, after: hidden })
  }
  return shown
}

function lostNotes<Source>(
  node: Block,
  reading: Reading<Source>,
  used: Map<Part<Source>, 'whole' | 'frame'>,
): string[] {
  const part = reading.parts.get(node)
  const use = part && used.get(part)
  if (use === 'whole') return []
  const notes = part ? [...part.extras, ...(use ? [] : part.frame)] : []
  const own = notes.length > 0 ? [`${notes.join(' and ')} in "${opening(textIn(node))}"`] : []
  const inside = part?.paragraphs ?? blocksIn(node)
  return own.concat(inside.flatMap((child) => lostNotes(child, reading, used)))
}

function lostLinks<Source>({ kept }: Reading<Source>, nodes: Block[]): string[] {
  const uses = new Map<string, number>()
  for (const [id] of nodes.flatMap(keptLinksIn)) uses.set(id, (uses.get(id) ?? 0) + 1)
  return [...kept]
    .filter(([id, { count }]) => (uses.get(id) ?? 0) < count)
    .map(([id, { kind }]) => `${kind} (keep:${id})`)
}

/** A label only shows what its link stands for, so an edit to it would be dropped in silence. */
function checkLabels<Source>({ kept }: Reading<Source>, nodes: Block[]): void {
  const letters = (label: string) => label.replace(/[\s\\]/g, '')
  for (const [id, link] of nodes.flatMap(keptLinksIn)) {
    const item = kept.get(id)
    if (!item || [item.label, item.kind, ''].map(letters).includes(letters(textIn(link)))) continue
    const message = `Nothing was changed, because the ${item.kind} behind keep:${id} cannot be edited through its label. Leave the label as it was read, or write new content in place of the link.`
    throw new ToolError('INVALID_ARGS', message)
  }
}

function keptLinksIn(node: Block): [string, Link][] {
  const id = node.type === 'link' && keptId(node.url)
  if (id) return [[id, node]]
  const children: Block[] = 'children' in node ? node.children : []
  return children.flatMap(keptLinksIn)
}

const opening = (text: string) => [...text.replace(/\s+/g, ' ').trim()].slice(0, 40).join('')

const MAX_LISTED = 20

/** Throws unless the caller accepts the losses. Gives them as a result should report them. */
export function refuseLoss(losses: string[], allowLoss: boolean, advice: string) {
  if (losses.length === 0) return undefined
  const more = losses.length - MAX_LISTED
  const listed = [...losses.slice(0, MAX_LISTED), ...(more > 0 ? [`${more} more`] : [])]
  if (allowLoss) return listed
  const message = `Nothing was changed, because this would remove: ${listed.join('; ')}. ${advice} If the removal is intended, pass allowLoss: true.`
  throw new ToolError('INVALID_ARGS', message, { details: { losses: listed } })
}

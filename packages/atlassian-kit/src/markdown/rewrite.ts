import { ToolError } from '@workbench/plugin-sdk'
import { keptId } from './links.ts'
import { type Block, parseMarkdown } from './parse.ts'
import { type ReadBlock, type Reading, writeMarkdown } from './reading.ts'

/** One block of the new document. With `sources`, it is unchanged and they take its place. */
export interface Step<Source> {
  node: Block
  sources?: Source[]
}

interface Original<Source> {
  sources: Source[]
  markdown: string
  extras: string[]
}

/** Plans to replace a document with `markdown`, and lists what the document would lose. */
export function planRewrite<Source>(current: Reading<Source>, markdown: string) {
  const nodes = parseMarkdown(markdown)
  const unused = indexByMarkdown(current.blocks)
  const steps = nodes.map((node): Step<Source> => {
    const original = unused.get(JSON.stringify([node]))?.shift()
    return { node, sources: original?.sources }
  })

  const lostFormatting = [...unused.values()]
    .flat()
    .filter(({ extras }) => extras.length > 0)
    .map(({ extras, markdown }) => `${extras.join(' and ')} in "${opening(markdown)}"`)
  const losses = [...lostLinks(current, nodes), ...lostFormatting]
  return { steps, losses }
}

function indexByMarkdown<Source>(blocks: ReadBlock<Source>[]) {
  const unused = new Map<string, Original<Source>[]>()
  let sources: Source[] = []
  for (const { node, source, extras } of blocks) {
    // A block that shows nothing stays with the one before it, or at the start with the first.
    if (node) {
      if (unused.size > 0) sources = []
      const markdown = writeMarkdown([node])
      // Through the parser, as the new text has been: a bare address, say, comes back as a link.
      const key = JSON.stringify(parseMarkdown(markdown))
      const alike = unused.get(key) ?? []
      alike.push({ markdown, sources, extras })
      unused.set(key, alike)
    }
    sources.push(source)
  }
  return unused
}

function lostLinks<Source>({ kept }: Reading<Source>, nodes: Block[]): string[] {
  const uses = new Map<string, number>()
  for (const id of nodes.flatMap(keptIdsIn)) uses.set(id, (uses.get(id) ?? 0) + 1)
  return [...kept]
    .filter(([id, { count }]) => (uses.get(id) ?? 0) < count)
    .map(([id, { kind }]) => `${kind} (keep:${id})`)
}

function keptIdsIn(node: Block): string[] {
  const id = node.type === 'link' && keptId(node.url)
  if (id) return [id]
  const children: Block[] = 'children' in node ? node.children : []
  return children.flatMap(keptIdsIn)
}

const opening = (markdown: string) => [...markdown.replace(/\s+/g, ' ')].slice(0, 40).join('')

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

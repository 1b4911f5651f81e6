import type { PhrasingContent } from 'mdast'

const SPANS = ['strong', 'emphasis', 'delete']

/** Editors split runs and embolden spaces freely. Markdown reads badly, or wrongly, with either. */
export function tidy(nodes: PhrasingContent[]): PhrasingContent[] {
  return splitEdges(nodes).middle
}

function splitEdges(nodes: PhrasingContent[]) {
  const pieces = joinNeighbours(nodes).flatMap(separateBlanks)
  const start = pieces.findIndex((node) => !isBlank(node))
  if (start < 0) return { before: pieces, middle: [], after: [] }
  const end = pieces.findLastIndex((node) => !isBlank(node)) + 1
  const middle = joinNeighbours(pieces.slice(start, end))
  return { before: pieces.slice(0, start), middle, after: pieces.slice(end) }
}

const isBlank = (node: PhrasingContent) =>
  node.type === 'break' || (node.type === 'text' && node.value.trim() === '')

function separateBlanks(node: PhrasingContent): PhrasingContent[] {
  if (node.type === 'text') {
    const { value } = node
    const start = value.length - value.trimStart().length
    const end = Math.max(start, value.trimEnd().length)
    const parts = [value.slice(0, start), value.slice(start, end), value.slice(end)]
    return parts.filter(Boolean).map((part) => ({ type: 'text', value: part }))
  }
  if (!('children' in node)) return [node]
  const { before, middle, after } = splitEdges(node.children)
  const isNeeded = middle.length > 0 || node.type === 'link'
  return [...before, ...(isNeeded ? [{ ...node, children: middle }] : []), ...after]
}

export function joinNeighbours(nodes: PhrasingContent[]): PhrasingContent[] {
  const joined: PhrasingContent[] = []
  for (const node of nodes) {
    const last = joined.at(-1)
    if (last?.type !== node.type) joined.push({ ...node })
    else if ('value' in last && 'value' in node) last.value += node.value
    else if ('children' in last && 'children' in node && SPANS.includes(node.type)) {
      last.children = last.children.concat(node.children)
    } else joined.push({ ...node })
  }
  return joined
}

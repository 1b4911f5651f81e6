import { type Block, planRewrite } from '@workbench/atlassian-kit/markdown'
import { ToolError } from '@workbench/plugin-sdk'
import { isMacro, kindOf } from './describe.ts'
import { readStorage } from './read.ts'
import type { Piece } from './read-inline.ts'
import { writeBlock } from './write.ts'
import { type Kept, pieceFor } from './write-inline.ts'
import { elementsIn, parseStorage } from './xml.ts'

/** Blocks whose Markdown is unchanged stay exactly as they are in `current`. */
export function rewriteFromMarkdown(current: string, markdown: string) {
  const reading = readStorage(current)
  const { steps, losses } = planRewrite(reading, markdown)
  const pieces = steps.flatMap((step) => step.sources ?? writePiece(step.node, reading.kept))
  checkContainers(pieces)
  return { storage: pieces.map(({ xml }) => xml).join(''), losses }
}

function writePiece(node: Block, kept: Kept): Piece {
  const [only, ...others] = node.type === 'paragraph' ? node.children : []
  const piece = only && others.length === 0 ? pieceFor(only, kept) : undefined
  return piece?.container ? piece : { xml: writeBlock(node, kept), role: 'block' }
}

const ONLY_CHILD: Record<string, string> = { layout: 'row', row: 'column' }

function checkContainers(pieces: Piece[]): void {
  const refuse = (problem: string) =>
    new ToolError('INVALID_ARGS', `${problem} Start and end links stay or go in pairs.`)
  const open: string[] = []
  for (const { role, container = '', xml } of pieces) {
    const parent = open.at(-1) ?? ''
    if (role === 'end' && open.pop() !== container) {
      throw refuse(`The end of a ${container} has no matching start.`)
    }
    if (role !== 'end' && parent in ONLY_CHILD && container !== ONLY_CHILD[parent] && xml.trim()) {
      throw refuse(`Content in a ${parent} must be inside one of its columns.`)
    }
    if (role === 'start') open.push(container)
  }
  if (open.length > 0) throw refuse(`The ${open.at(-1)} has no end.`)
}

/** Storage format can say everything, so only the macros that it leaves out count as lost. */
export function rewriteFromStorage(current: string, storage: string) {
  const macrosIn = (xml: string) => elementsIn(parseStorage(xml)).filter(isMacro).map(kindOf)
  const losses = macrosIn(current)
  for (const kind of macrosIn(storage)) {
    if (losses.includes(kind)) losses.splice(losses.indexOf(kind), 1)
  }
  return { storage, losses }
}

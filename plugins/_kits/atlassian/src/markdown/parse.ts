import { ToolError } from '@workbench/plugin-sdk'
import MarkdownIt, { type Token } from 'markdown-it'
import type { PhrasingContent, RootContent } from 'mdast'
import { type Branch, toBlocks } from './tree.ts'

export type Block = RootContent
export type Inline = PhrasingContent

const MAX_DEPTH = 50
const DEFINITION = 'reference_definition'

/** Converting a document holds the process, for a time that grows with its elements. */
export const MAX_ELEMENTS = 30_000

// markdown-it, since mdast's own parser holds up the server for seconds on a page of brackets.
const parser = new MarkdownIt({ linkify: true })
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false })
parser.normalizeLink = (url) => url
parser.normalizeLinkText = (label) => label
// Keeps an escaped `\<br>` apart from a real one.
parser.disable('text_join')
parser.disable('strip_references')

/** GitHub's Markdown as an mdast tree. HTML other than `<br>` is text, as is a link to a script. */
export function parseMarkdown(markdown: string): Block[] {
  const lines = markdown.replace(/^\uFEFF/, '').split(/\r\n?|\n/)
  let tokens = tokenize(lines)
  const kept = falseDefinitions(tokens)
  if (kept.size > 0) {
    tokens = tokenize(
      lines.map((line, index) => (kept.has(index) ? line.replace('[', '\\[') : line)),
    )
  }
  checkTableRows(tokens, lines)
  return toBlocks(nest(tokens.filter(({ type }) => type !== DEFINITION)))
}

function tokenize(lines: string[]): Token[] {
  const tokens = parser.parse(lines.join('\n'), {})
  checkSize(tokens)
  return tokens
}

/** The lines that, like `[ERROR]: timeout`, have the form of a link definition but serve no link. */
function falseDefinitions(tokens: Token[]): Set<number> {
  const wanted = new Set<unknown>()
  for (const link of tokens.flatMap(({ children }) => children ?? [])) {
    const url = link.attrGet('href') ?? link.attrGet('src')
    if (link.meta && URL.canParse(String(url))) wanted.add(link.meta.label)
  }
  const unused = tokens.filter(
    ({ type, meta }) => type === DEFINITION && !wanted.delete(meta?.label),
  )
  return new Set(unused.flatMap(({ map }) => map?.[0] ?? []))
}

function checkSize(tokens: Token[]): void {
  const blocks = tokens.filter(({ nesting }) => nesting > 0).length
  if (blocks <= MAX_ELEMENTS) return
  const message = `The Markdown has ${blocks} paragraphs, list items and table cells, over the limit of ${MAX_ELEMENTS}. Send it in parts.`
  throw new ToolError('INVALID_ARGS', message)
}

/** Markdown's rule is to drop the cells that a row has beyond its header's. */
function checkTableRows(tokens: Token[], lines: string[]): void {
  for (const [index, { type, map }] of tokens.entries()) {
    if (type !== 'tr_open' || !map) continue
    const row = (lines[map[0]] ?? '').replace(/^[\s>]*/, '')
    const cellsOf = (line: string) =>
      line
        .trim()
        .replace(/^\||\|$/g, '')
        .split(/(?<!\\)\|/)
    let end = index
    while (tokens[end]?.type !== 'tr_close') end++
    // Each cell is three tokens: its start, its text and its end.
    const extra = cellsOf(row).slice((end - index - 1) / 3)
    if (tokens[index + 1]?.type === 'td_open' && extra.some((cell) => cell.trim())) {
      const message = `Line ${map[0] + 1} has more cells than its table's header. Write \\| for a bar inside a cell.`
      throw new ToolError('INVALID_ARGS', message)
    }
  }
}

function nest(tokens: Token[]): Branch[] {
  const roots: Branch[] = []
  const open: Branch[] = []
  for (const token of tokens.flatMap((it) => (it.type === 'inline' ? (it.children ?? []) : it))) {
    if (token.nesting < 0) {
      open.pop()
      continue
    }
    const branch = { token, children: [] }
    const siblings = open.at(-1)?.children ?? roots
    siblings.push(branch)
    if (token.nesting > 0) open.push(branch)
    if (open.length > MAX_DEPTH) {
      throw new ToolError('INVALID_ARGS', `The Markdown is nested more than ${MAX_DEPTH} deep.`)
    }
  }
  return roots
}

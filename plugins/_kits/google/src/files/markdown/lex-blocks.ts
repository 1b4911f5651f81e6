import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked'
import { type Block, LINE_BREAK, type List, type Paragraph, type Span } from './blocks.ts'
import { KeepingTokenizer } from './keeping-tokenizer.ts'
import { lexSpans, span } from './lex-spans.ts'

const COMMENT = /^\s*<!--((?:(?!-->).)*)-->\s*$/s

const paragraph = (spans: Span[]): Paragraph => ({ type: 'paragraph', spans })

export const moduleUrl = import.meta.url

export function lexBlocks(markdown: string): Block[] {
  const lexer = new Lexer({ gfm: true, tokenizer: new KeepingTokenizer() })
  return blocksOf(lexer.lex(markdown.replace(/^\uFEFF/, '')))
}

function blocksOf(tokens: Token[], parent?: List): Block[] {
  return (tokens as MarkedToken[]).flatMap((token): Block[] => {
    switch (token.type) {
      case 'space':
        return []
      case 'def':
        return token.raw ? [paragraph([span(token.raw.trim())])] : []
      case 'hr':
        return [{ type: 'rule' }]
      case 'heading':
        return headingBlocks(token)
      case 'code':
        return [{ ...paragraph([span(token.text, { code: true })]), codeBlock: true }]
      case 'blockquote':
        return blocksOf(token.tokens, parent).map((block) =>
          block.type === 'paragraph' ? { ...block, quote: true } : block,
        )
      case 'list':
        return listBlocks(token, parent)
      case 'table': {
        const rows = [token.header, ...token.rows]
        return [
          { type: 'table', rows: rows.map((row) => row.map((cell) => lexSpans(cell.tokens))) },
        ]
      }
      case 'html': {
        const comment = COMMENT.exec(token.raw)?.[1]
        if (comment === undefined) return [paragraph([span(token.raw.trim())])]
        return [{ type: 'comment', text: span(comment.trim()).text }]
      }
      default:
        return [paragraph(lexSpans(('tokens' in token && token.tokens) || [token]))]
    }
  })
}

function headingBlocks({ raw, tokens, depth }: Tokens.Heading): Block[] {
  const text = paragraph(lexSpans(tokens))
  // People type a rule right under a line of text, and underline a heading with more dashes.
  return /\n---\s*$/.test(raw) ? [text, { type: 'rule' }] : [{ ...text, heading: depth }]
}

function listBlocks({ items, ordered, start }: Tokens.List, parent?: List): Block[] {
  // The APIs count every list from 1, so other numbers are kept as text.
  if (!parent && ordered && start !== 1) {
    return items.flatMap((item, index) => itemBlocks(item, `${Number(start) + index}. `))
  }
  const list = parent
    ? { id: parent.id, ordered, depth: parent.depth + 1 }
    : { id: crypto.randomUUID(), ordered, depth: 0 }
  return items.flatMap((item) => itemBlocks(item, '', list))
}

/** An item is one paragraph, so its further paragraphs become lines of it. */
function itemBlocks(item: Tokens.ListItem, prefix: string, list?: List): Block[] {
  const isBox = (token: Token) => token.type === 'checkbox'
  const first = { ...paragraph([span(prefix), ...lexSpans(item.tokens.filter(isBox))]), list }
  const content = item.tokens.filter((token) => !isBox(token))
  const blocks: Block[] = [first]
  for (const [index, block] of blocksOf(content, list).entries()) {
    const last = blocks.at(-1)
    if (block.type === 'paragraph' && !block.list && last?.type === 'paragraph') {
      last.spans = last.spans.concat(index > 0 ? [span(LINE_BREAK)] : [], block.spans)
    } else blocks.push(block)
  }
  return blocks
}

import { decodeHTMLStrict } from 'entities'
import type { MarkedToken, Token } from 'marked'
import { LINE_BREAK, type Marks, SEPARATOR, type Span } from './blocks.ts'

/** Google drops these from inserted text, which would shift every later index. */
const DROPPED = /(?![\t\v])[\p{Cc}\uE000-\uF8FF]/gu
const WEB_LINK = /^(https?|mailto|tel):/i

export function span(text: string, marks: Marks = {}): Span {
  return { ...marks, text: text.replaceAll('\n', LINE_BREAK).replace(DROPPED, '') }
}

export function lexSpans(tokens: Token[], marks: Marks = {}): Span[] {
  return (tokens as MarkedToken[]).flatMap((token) => spansOf(token, marks))
}

function spansOf(token: MarkedToken, marks: Marks): Span[] {
  switch (token.type) {
    case 'strong':
      return lexSpans(token.tokens, { ...marks, bold: true })
    case 'em':
      return lexSpans(token.tokens, { ...marks, italic: true })
    case 'del':
      // One tilde means "about" far more often than it strikes text out.
      if (token.raw.startsWith('~~'))
        return lexSpans(token.tokens, { ...marks, strikethrough: true })
      return [span('~', marks), ...lexSpans(token.tokens, marks), span('~', marks)]
    case 'codespan':
      return [span(token.text, { ...marks, code: true })]
    case 'link':
      return linked(lexSpans(token.tokens, marks), token.href, marks)
    case 'image':
      // Google would fetch a picture itself, and fail the whole edit if it could not.
      return linked([span(token.text, marks)], token.href, marks)
    case 'checkbox':
      return [span(token.checked ? '☑ ' : '☐ ', marks)]
    case 'br':
      return [span(LINE_BREAK, marks)]
    case 'html':
      if (token.raw === SEPARATOR) return []
      return [span(/^<br\s*\/?>$/i.test(token.raw) ? LINE_BREAK : token.raw, marks)]
    case 'escape':
      return [span(token.text, marks)]
    default:
      return [span(decodeHTMLStrict(token.raw), marks)]
  }
}

function linked(label: Span[], href: string, marks: Marks): Span[] {
  const link = decodeHTMLStrict(href)
  const shown = label.some(({ text }) => text) ? label : [span(link, marks)]
  if (WEB_LINK.test(link)) return shown.map((part) => ({ ...part, link }))
  return shown === label && link ? [...label, span(` (${link})`, marks)] : shown
}

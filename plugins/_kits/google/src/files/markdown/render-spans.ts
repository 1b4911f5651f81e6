import { LINE_BREAK, plainText, runsOf, SEPARATOR, type Span } from './blocks.ts'

/** Outermost first. */
const MARKS = ['link', 'bold', 'italic', 'strikethrough', 'code'] as const
const DELIMITERS = { bold: '**', italic: '*', strikethrough: '~~' }

/** An underscore inside a word means nothing, and is far easier to read unescaped. */
const SYNTAX = /[\\*`[\]~]|<(?=\S)|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu

/** Noncharacters, which no document holds. They flag the outer side of each delimiter. */
const OPENS = '\uFDD0'
const CLOSES = '\uFDD1'
const OPENING = /(?:\uFDD0(?:\*\*|~~|[*_]))+/g
const CLOSING = /(?:(?:\*\*|~~|[*_])\uFDD1)+/g
const LETTER = /[^\s\p{P}\p{S}]/u

/** Line breaks stay `LINE_BREAK`, since their Markdown depends on the block. */
export function renderSpans(spans: Span[]): string {
  return renderMarks(spans.map(withoutBrokenCode), 0)
    .replace(OPENING, (run, at: number, all: string) => {
      const [outside, inside] = [all[at - 1], all[at + run.length]]
      return (needsSeparator(run, outside, inside) ? SEPARATOR : '') + run
    })
    .replace(CLOSING, (run, at: number, all: string) => {
      const [inside, outside] = [all[at - 1], all[at + run.length]]
      return run + (needsSeparator(run, outside, inside) ? SEPARATOR : '')
    })
    .replace(/[\uFDD0\uFDD1]/g, '')
}

/** Parsers break on a backtick in a link's code, and on `\|` in a cell's. The text matters more. */
function withoutBrokenCode(span: Span): Span {
  const breaks = span.text.includes('\\|') || (span.link && span.text.includes('`'))
  return breaks ? { ...span, code: false } : span
}

/**
 * Markdown takes a delimiter for text when it has a letter outside and punctuation inside, as in
 * `**Note:**text`, and misreads two delimiters that touch.
 */
function needsSeparator(run: string, outside = ' ', inside = ' '): boolean {
  if (outside === CLOSES || '*~_'.includes(outside)) return true
  const isPlain = /^[^~_]+$|^[^*_]+$/.test(run)
  return LETTER.test(outside) && (!isPlain || !/[\p{L}\p{N}]/u.test(inside))
}

function renderMarks(spans: Span[], depth: number): string {
  const mark = MARKS[depth]
  if (!mark) {
    return runsOf(spans, (span) => Boolean(span.verbatim))
      .map(({ key, items }) => (key ? plainText(items) : plainText(items).replace(SYNTAX, '\\$&')))
      .join('')
  }
  const marked = runsOf(spans, (span) => span[mark] || undefined)
  // In the middle of bold text, a `*` can be taken for part of the bold's delimiter.
  const isAmbiguous =
    mark === 'italic' && spans[0]?.bold && marked.slice(0, -1).some(({ key }) => key)
  const runs = marked.map(({ key, items }) => {
    if (key && mark === 'code') return plainText(items).split(LINE_BREAK).map(code).join(LINE_BREAK)
    const inner = renderMarks(items, depth + 1)
    if (!key || mark === 'code') return inner
    if (mark === 'link') return wrap(inner, '[', `](${destination(String(key))})`)
    const delimiter = isAmbiguous ? '_' : DELIMITERS[mark]
    return wrap(inner, OPENS + delimiter, delimiter + CLOSES)
  })
  // An exclamation mark before a link would make it a picture.
  return runs
    .map((run, at) =>
      runs[at + 1]?.startsWith('[') && mark === 'link' ? run.replace(/!$/, '\\!') : run,
    )
    .join('')
}

/** More backticks than any run of them in `text`. */
export function fenceFor(text: string, atLeast: number): string {
  const runs = text.match(/`+/g) ?? []
  return '`'.repeat(runs.reduce((length, run) => Math.max(length, run.length + 1), atLeast))
}

function code(text: string): string {
  const fence = fenceFor(text, 1)
  const padding = fence.length > 1 ? ' ' : ''
  return wrap(text, fence + padding, padding + fence)
}

function destination(url: string): string {
  const escaped = url.replace(/&(?=#?\w+;)/g, '&amp;').replace(/[\\<>]/g, '\\$&')
  return /[\s()<>]/.test(url) ? `<${escaped}>` : escaped
}

/** Markdown ignores a delimiter that has a space on its inside. */
function wrap(text: string, open: string, close: string): string {
  const core = text.trim()
  if (!core) return text
  const start = text.length - text.trimStart().length
  return text.slice(0, start) + open + core + close + text.slice(start + core.length)
}

import { LINE_BREAK, plainText, runsOf, type Span } from './blocks.ts'

/** Outermost first. */
const MARKS = ['link', 'bold', 'italic', 'strikethrough', 'code'] as const
const DELIMITERS = { bold: '**', italic: '*', strikethrough: '~~' }

/** An underscore inside a word means nothing, and is far easier to read unescaped. */
const SYNTAX = /[\\*`[\]~]|<(?=\S)|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu

/** Line breaks stay `LINE_BREAK`, since their Markdown depends on the block. */
export function renderSpans(spans: Span[], depth = 0): string {
  const mark = MARKS[depth]
  if (!mark) {
    return runsOf(spans, (span) => Boolean(span.verbatim))
      .map(({ key, items }) => (key ? plainText(items) : plainText(items).replace(SYNTAX, '\\$&')))
      .join('')
  }
  const runs = runsOf(spans, (span) => span[mark] || undefined).map(({ key, items }) => {
    if (key && mark === 'code') return plainText(items).split(LINE_BREAK).map(code).join(LINE_BREAK)
    const inner = renderSpans(items, depth + 1)
    if (!key || mark === 'code') return inner
    if (mark === 'link') return wrap(inner, '[', `](${destination(String(key))})`)
    return wrap(inner, DELIMITERS[mark], DELIMITERS[mark])
  })
  return runs.join('')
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

const destination = (url: string) =>
  /[\s()<>]/.test(url) ? `<${url.replace(/[<>]/g, '\\$&')}>` : url

/** Markdown ignores a delimiter that has a space on its inside. */
function wrap(text: string, open: string, close: string): string {
  const core = text.trim()
  if (!core) return text
  const start = text.length - text.trimStart().length
  return text.slice(0, start) + open + core + close + text.slice(start + core.length)
}

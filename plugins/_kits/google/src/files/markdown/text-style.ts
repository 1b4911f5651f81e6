import type { Marks, Span } from './blocks.ts'

const CODE_FONT = 'Roboto Mono'
const MONOSPACE = /\b(mono|courier|consolas|inconsolata|code)\b/i

/** The fields that Docs and Slides have in common. */
export interface TextStyle {
  bold?: boolean
  italic?: boolean
  strikethrough?: boolean
  weightedFontFamily?: { fontFamily?: string }
  link?: { url?: string }
}

export interface TextRun {
  content?: string
  style?: TextStyle
}

export function styleOf({ bold, italic, strikethrough, code, link }: Marks): TextStyle {
  return {
    ...(bold && { bold }),
    ...(italic && { italic }),
    ...(strikethrough && { strikethrough }),
    ...(code && { weightedFontFamily: { fontFamily: CODE_FONT } }),
    ...(link && { link: { url: link } }),
  }
}

export function spanOf({ content = '', style = {} }: TextRun): Span {
  return {
    text: content.replace(/\n$/, ''),
    bold: style.bold,
    italic: style.italic,
    strikethrough: style.strikethrough,
    code: MONOSPACE.test(style.weightedFontFamily?.fontFamily ?? ''),
    link: style.link?.url,
  }
}

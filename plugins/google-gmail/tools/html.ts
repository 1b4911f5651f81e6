import { boundedParse, ToolError } from '@workbench/plugin-sdk'

export async function markdownToHtml(markdown: string): Promise<string> {
  const { Marked } = await import('marked')
  // Without these tokenizers, `List<String>` and `[ERROR]: timeout` stay text and do not vanish.
  const never = () => undefined
  const tokenizer = { def: never, html: never, tag: never }
  return boundedParse(() => new Marked({ breaks: true, tokenizer }).parse(markdown))
}

export function textToHtml(text: string): string {
  const escaped = text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`)
  return `<div style="white-space: pre-wrap">${escaped}</div>`
}

export async function htmlToMarkdown(html: string): Promise<string> {
  // The library is CommonJS: imported directly from here, it has no named exports once bundled.
  const { readHtml } = await import('./html-reader.ts')
  try {
    // Anyone can send mail, and a few thousand unclosed tags would hold the process for minutes.
    return boundedParse(() => readHtml(html))
  } catch (cause) {
    const message =
      'The HTML is too large or too deeply nested to convert to text. If the message has a plain version, format "text" gives it; curl_session gives it as sent.'
    throw new ToolError('TOOL_FAILED', message, { cause })
  }
}

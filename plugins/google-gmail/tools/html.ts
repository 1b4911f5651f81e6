import { parseAside, type ToolContext, ToolError } from '@workbench/plugin-sdk'
import type { Reading } from './html-reader.ts'
import { inThread } from './in-thread.ts'

export async function markdownToHtml(ctx: ToolContext, markdown: string): Promise<string> {
  return parseAside(ctx, await import('./html-writer.ts'), 'writeHtml', markdown)
}

export const textToHtml = (ctx: ToolContext, text: string) => inThread(ctx, 'textToHtml', text)

export const htmlToMarkdown = async (ctx: ToolContext, html: string) =>
  (await read(ctx, html)).markdown

/** What `html` has that writing it again, as Markdown or as plain text, cannot give it. */
export async function lostInRewriting(
  ctx: ToolContext,
  html: string,
  format: 'markdown' | 'text',
): Promise<string[]> {
  const before = await read(ctx, html)
  if (format === 'text') return Object.keys(before.formatting)
  const after = await read(ctx, await markdownToHtml(ctx, before.markdown))
  const lost = Object.entries(before.formatting)
    .filter(([name, count]) => count > (after.formatting[name] ?? 0))
    .map(([name]) => name)
  // Markdown makes a link of a bare address, which is no loss, so link syntax is not compared.
  const visible = ({ markdown }: Reading) =>
    markdown.replace(/\]\([^\s\]]*\)|<(?=https?:)|[\s[>]/g, '')
  const isSame = visible(before) === visible(after)
  return lost.length > 0 || isSame ? lost : ['the form of some text']
}

async function read(ctx: ToolContext, html: string): Promise<Reading> {
  const reader = await import('./html-reader.ts')
  try {
    // Anyone can send mail, and a few thousand unclosed tags would take minutes.
    return await parseAside(ctx, reader, 'readHtml', html)
  } catch (cause) {
    const message =
      'The HTML is too large or too deeply nested to convert to text. If the message has a plain version, format "text" gives it; format "html" gives it as sent.'
    throw new ToolError('TOOL_FAILED', message, { cause })
  }
}

import { parseAside } from '@workbench/plugin-sdk'
import { z } from 'zod'
import type { Block } from './blocks.ts'

const MAX_CHARACTERS = 200_000

export const markdownArg = (description: string) =>
  z
    .string()
    .max(
      MAX_CHARACTERS,
      `Over ${MAX_CHARACTERS} characters. Send it in parts, with the append tool.`,
    )
    .describe(description)

/** Loads the parser on first use, since the server imports every plugin at start. */
export async function parseMarkdown(markdown: string, ctx = { userId: '' }): Promise<Block[]> {
  return parseAside(ctx, await import('./lex-blocks.ts'), 'lexBlocks', markdown)
}

/** `toMarkdown` for a whole document, which may be long enough to hold up the server. */
export async function toMarkdownAside(blocks: Block[], ctx: { userId: string }): Promise<string> {
  return parseAside(ctx, await import('./render-thread.ts'), 'toMarkdown', blocks)
}

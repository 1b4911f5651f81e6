import { type ToolContext, ToolError } from '@workbench/plugin-sdk'
import { inThread } from './in-thread.ts'
import type { Mailbox } from './mime.ts'

export type { Mailbox }

/** Reads what a person would type into a To field, and refuses what would lose a recipient. */
export async function parseAddresses(
  ctx: ToolContext,
  typed: string | string[] = [],
): Promise<Mailbox[]> {
  const texts = [typed].flat().filter((text) => text.trim() !== '')
  return (await inThread(ctx, 'readAddresses', texts)).flatMap((found, index) => {
    if (found) return found
    throw new ToolError(
      'INVALID_ARGS',
      `${JSON.stringify(texts[index])} is not a list of email addresses. Write ana@example.com or "Ana Silva" <ana@example.com>, with commas between them.`,
    )
  })
}

/** In a form that `parseAddresses` reads back. */
export function showAddresses(mailboxes: Mailbox[]): string | undefined {
  const shown = mailboxes.map(({ name, address }) =>
    name ? `"${name.replace(/["\\]/g, '\\$&')}" <${address}>` : address,
  )
  return shown.join(', ') || undefined
}

import { ToolError } from '@workbench/plugin-sdk'
import type { Link } from 'mdast'
import { link, text } from './nodes.ts'

/** What a `keep:` link stands for: a part of the document that Markdown has no form for. */
export interface Kept<Source> {
  /** Such as `toc macro`. */
  kind: string
  source: Source
  /** The text of its link. */
  label: string
  /** How often the document holds it. */
  count: number
}

export const keptId = (url: string) => /^keep:(.+)$/.exec(url)?.[1]
export const mentionedId = (url: string) => /^mention:(.+)$/.exec(url)?.[1]

export function mentionLink(accountId: string, name = 'user'): Link {
  return link(`mention:${accountId}`, [text(`@${name.replace(/^@/, '')}`)])
}

export function keptItem<Source>(kept: Map<string, Kept<Source>>, id: string): Kept<Source> {
  const item = kept.get(id)
  if (item) return item
  const message = `The link to keep:${id} stands for nothing here. It works only in the document that it was read from, while that part is unchanged. Read it again, or leave the link out.`
  throw new ToolError('INVALID_ARGS', message)
}

import type { Tool, ToolContext } from '@workbench/plugin-sdk'
import { z } from 'zod'

const ID_IN_LINK =
  /^(?:https?:\/\/)?(?:docs|drive)\.google\.com\/.*?(?:\/d\/|\/folders\/|[?&]id=)([\w-]{2,})/

/** A file as an agent named it: by its id, or by a link that may point inside it. */
export class FileLink {
  readonly id: string
  /** Some files that are shared by link answer 404 without this key. */
  readonly resourceKey?: string
  /** The id of a document's tab. */
  readonly tab?: string
  /** The `sheetId` of a spreadsheet's tab. */
  readonly gid?: number
  /** The object id of a slide. */
  readonly slide?: string

  constructor(idOrLink: string) {
    const id = ID_IN_LINK.exec(idOrLink)?.[1]
    this.id = id ?? idOrLink
    if (!id) return
    // The fragment comes last and wins, since it is what the editor rewrites as a person moves on.
    const params = new URLSearchParams(idOrLink.replace(/^[^?#]*/, '').replace(/[?#]|&amp;/g, '&'))
    const last = (name: string, form: RegExp) => form.exec(params.getAll(name).at(-1) ?? '')?.[1]
    const gid = last('gid', /^(\d+)/)
    this.resourceKey = last('resourcekey', /^([\w-]+)/)
    this.tab = last('tab', /^(t\.[\w-]+)/)
    this.gid = gid === undefined ? undefined : Number(gid)
    this.slide = last('slide', /^id\.([\w:-]+)/)
  }

  /** The address of the file in its editor, opened at a document's `tab` or a sheet's `gid`. */
  url(editor: string, { tab, gid }: { tab?: string; gid?: number } = {}): string {
    const url = new URL(`https://docs.google.com/${editor}/d/${encodeURIComponent(this.id)}/edit`)
    if (this.resourceKey) url.searchParams.set('resourcekey', this.resourceKey)
    if (tab) url.searchParams.set('tab', tab)
    if (gid !== undefined) url.hash = `gid=${gid}`
    return url.href
  }
}

export const idOrLink = (description: string) =>
  z
    .string()
    .trim()
    .min(1)
    .max(2000)
    .refine(
      (value) => ID_IN_LINK.test(value) || !/^https?:/.test(value),
      'This link holds no file id. Use the address of the file as it is open for editing.',
    )
    .describe(`${description} Its link works too.`)

/** An argument that takes a file's id or link. Define its tool with `defineFileTool`. */
export const fileLink = (description: string) =>
  idOrLink(description)
    .transform((value) => new FileLink(value))
    .describe(`${description} Its link works too.`)

/** A context that sends the resource keys of these files with each request to Google. */
export function withResourceKeys(
  ctx: ToolContext,
  files: { id: string; resourceKey?: string }[],
): ToolContext {
  const keys = files.flatMap(({ id, resourceKey }) => (resourceKey ? `${id}/${resourceKey}` : []))
  if (keys.length === 0) return ctx
  return {
    ...ctx,
    http(url, init) {
      if (init?.credentials === 'omit') return ctx.http(url, init)
      const headers = new Headers(init?.headers)
      const earlier = headers.get('x-goog-drive-resource-keys') ?? []
      headers.set('x-goog-drive-resource-keys', keys.concat(earlier).join(','))
      return ctx.http(url, { ...init, headers })
    },
  }
}

/** `defineTool`, where each request carries the resource keys of the links among the arguments. */
export function defineFileTool<Args extends object, Result>(
  tool: Tool<Args, Result>,
): Tool<Args, Result> {
  return {
    ...tool,
    handler(ctx, args) {
      const links = Object.values(args).filter((value) => value instanceof FileLink)
      return tool.handler(withResourceKeys(ctx, links), args)
    },
  }
}

import { attachmentContent, textArg, textWindowArgs } from '@workbench/atlassian-kit'
import { defineTool, pageArgs, path } from '@workbench/plugin-sdk'
import { getList, type Linked, openPage, PageRef, V2, webLink } from './confluence.ts'

interface Attachment extends Linked {
  id: string
  title: string
  mediaType: string
  fileSize: number
}

const outline = ({ id, title, mediaType, fileSize }: Attachment) => ({
  id,
  name: title,
  mimeType: mediaType,
  size: fileSize,
})

export const listAttachments = defineTool({
  name: 'confluence_list_attachments',
  description:
    'List the files and pictures attached to a Confluence page. To open one, use confluence_get_attachment.',
  integration: 'atlassian-confluence',
  effect: 'read',
  keywords: ['wiki', 'uploads', 'images', 'documents'],
  inputSchema: PageRef.extend(pageArgs({ maxLimit: 250 })),
  async handler(ctx, args) {
    const connection = await openPage(ctx, args)
    const target = path`${connection.pagePath}/attachments`
    const { items, nextCursor } = await getList<Attachment>(connection, target, args)
    const attachments = items.map((item) => ({ ...outline(item), url: webLink(connection, item) }))
    return { attachments, nextCursor }
  },
})

export const getAttachment = defineTool({
  name: 'confluence_get_attachment',
  description: 'Look at a picture, or read a text file, that is attached to a Confluence page.',
  integration: 'atlassian-confluence',
  effect: 'read',
  keywords: ['wiki', 'diagram', 'screenshot', 'download'],
  inputSchema: PageRef.extend({
    id: textArg('From confluence_list_attachments.'),
    ...textWindowArgs,
  }),
  async handler(ctx, args) {
    const { api, id: page } = await openPage(ctx, args)
    const attachment = await api.get<Attachment>(path`${V2}/attachments/${args.id}`)
    const target = path`/rest/api/content/${page}/child/attachment/${args.id}/download`
    const download = (maxBytes: number) => api.bytes(target, { maxBytes })
    return attachmentContent({ ...outline(attachment), download }, args)
  },
})

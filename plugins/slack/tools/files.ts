import { defineTool, type ToolContext } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { get } from './api.ts'
import { isoTime, text } from './args.ts'

export interface SlackFile {
  id: string
  name?: string
  title?: string
  mimetype?: string
  size?: number
  user?: string
  created?: number
  is_external?: boolean
  channels?: string[]
  groups?: string[]
  ims?: string[]
  permalink?: string
  url_private?: string
}

export const toFile = ({ channels = [], groups = [], ims = [], ...file }: SlackFile) => ({
  id: file.id,
  name: file.name,
  title: file.title,
  mimeType: file.mimetype,
  size: file.size,
  user: file.user,
  createdAt: file.created ? isoTime(file.created) : undefined,
  channels: [...channels, ...groups, ...ims],
  url: file.permalink,
})

const FILE_IN_LINK = /^https:.*?[/-](F[A-Z0-9]{6,})(?:$|[/?])/

export const FileRef = z.object({
  file: text("The file's link, or its id (F…) from a message or slack_search_all.").transform(
    (value) => FILE_IN_LINK.exec(value)?.[1] ?? value,
  ),
})

export async function fileInfo(ctx: ToolContext, file: string): Promise<SlackFile> {
  return (await get<{ file: SlackFile }>(ctx, 'files.info', { file })).file
}

export const getFileInfo = defineTool({
  name: 'slack_get_file_info',
  description:
    "Get a Slack file's name, type, size and owner, and where it is shared. For its content, use slack_download_file.",
  integration: 'slack',
  effect: 'read',
  keywords: ['attachment', 'details', 'metadata', 'how big', 'who uploaded'],
  inputSchema: FileRef,
  handler: async (ctx, { file }) => toFile(await fileInfo(ctx, file)),
})

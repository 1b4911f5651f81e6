import { defineTool, pageArgs, path } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { getPage, type Named, toNamed } from './api.ts'
import { taskId } from './args.ts'

interface Attachment extends Named {
  size?: number
  permanent_url?: string | null
  download_url?: string | null
}

export const listAttachments = defineTool({
  name: 'asana_list_attachments',
  description:
    'List the files attached to an Asana task. Give people the url. The downloadUrl needs no sign-in and may last only two minutes: list again for a fresh one.',
  integration: 'asana',
  effect: 'read',
  keywords: ['download', 'documents', 'screenshots', 'uploads'],
  inputSchema: z.object({ task: taskId(), ...pageArgs() }),
  async handler(ctx, args) {
    const filters = { parent: args.task, opt_fields: 'name,size,permanent_url,download_url' }
    const { items, nextCursor } = await getPage<Attachment>(ctx, path`/attachments`, args, filters)
    const attachments = items.map((file) => ({
      ...toNamed(file),
      size: file.size,
      url: file.permanent_url ?? undefined,
      downloadUrl: file.download_url ?? undefined,
    }))
    return { attachments, nextCursor }
  },
})

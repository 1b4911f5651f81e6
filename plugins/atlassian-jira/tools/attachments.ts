import { attachmentContent, textArg, textWindowArgs } from '@workbench/atlassian-kit'
import { defineTool, path } from '@workbench/plugin-sdk'
import { jira, REST, Site } from './jira.ts'

export const getAttachment = defineTool({
  name: 'jira_get_attachment',
  description: 'Look at a picture, or read a text file, that is attached to a Jira issue.',
  integration: 'atlassian-jira',
  effect: 'read',
  keywords: ['screenshot', 'log file', 'download', 'ticket'],
  inputSchema: Site.extend({ id: textArg('From jira_get_issue.'), ...textWindowArgs }),
  async handler(ctx, args) {
    const { api } = await jira.connect(ctx, args.site)
    const about = await api.get<{ filename: string; mimeType: string; size: number }>(
      path`${REST}/attachment/${args.id}`,
    )
    const target = path`${REST}/attachment/content/${args.id}`
    const download = (maxBytes: number) =>
      api.bytes(target, { query: { redirect: false }, maxBytes })
    return attachmentContent({ ...about, name: about.filename, download }, args)
  },
})

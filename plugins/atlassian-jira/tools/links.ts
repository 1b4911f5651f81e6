import { textArg } from '@workbench/atlassian-kit'
import { defineTool, path, ToolError } from '@workbench/plugin-sdk'
import type { LinkType } from './issue.ts'
import { IssueRef, openIssue, REST } from './jira.ts'

export const linkIssues = defineTool({
  name: 'jira_link_issues',
  description:
    'Link two Jira issues. The arguments read as a sentence: SHOP-1 "is blocked by" SHOP-2. To put an issue in an epic, set parent with jira_update_issue.',
  integration: 'atlassian-jira',
  effect: 'write',
  keywords: ['tickets', 'dependency', 'blocker', 'mark duplicate', 'related', 'connect'],
  inputSchema: IssueRef.extend({
    relation: textArg('Such as "blocks", "is blocked by", "duplicates" or "relates to".'),
    otherIssue: textArg("The other issue's key.").regex(/^\w+-\d+$/, 'Give a key, as in SHOP-2.'),
  }),
  async handler(ctx, args) {
    const { api, key, url } = await openIssue(ctx, args)
    const { issueLinkTypes: types } = await api.get<{ issueLinkTypes: LinkType[] }>(
      path`${REST}/issueLinkType`,
    )
    const relation = args.relation.toLowerCase()
    const forward = types.find(({ outward }) => outward.toLowerCase() === relation)
    const type = forward ?? types.find(({ inward }) => inward.toLowerCase() === relation)
    if (!type) {
      const known = new Set(types.flatMap(({ outward, inward }) => [outward, inward]))
      throw new ToolError('INVALID_ARGS', `relation must be one of: ${[...known].join(', ')}.`)
    }
    const otherIssue = args.otherIssue.toUpperCase()
    // Despite the names, it is `inwardIssue` that does the outward thing: it blocks the other.
    const [from, to] = forward ? [key, otherIssue] : [otherIssue, key]
    const json = { type: { id: type.id }, inwardIssue: { key: from }, outwardIssue: { key: to } }
    await api.post(path`${REST}/issueLink`, { json })
    return { key, relation, otherIssue, url }
  },
})

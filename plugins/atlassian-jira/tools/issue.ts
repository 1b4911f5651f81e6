import type { Connection } from '@workbench/atlassian-kit'
import type { AdfNode } from './adf/adf.ts'
import { browseUrl } from './jira.ts'
import { person, type User } from './users.ts'

export interface Named {
  name: string
}

export interface LinkType extends Named {
  id: string
  inward: string
  outward: string
}

/** Which fields exist depends on the project, and on what was asked for. */
export interface Issue {
  key: string
  names?: Record<string, string>
  fields: {
    [id: string]: unknown
    summary: string
    status?: Named
    issuetype?: Named
    priority?: Named | null
    resolution?: Named | null
    assignee?: User | null
    reporter?: User | null
    labels?: string[]
    components?: Named[]
    fixVersions?: Named[]
    created?: string
    updated?: string
    duedate?: string | null
    description?: AdfNode | null
    parent?: Issue
    subtasks?: Issue[]
    issuelinks?: { type: LinkType; inwardIssue?: Issue; outwardIssue?: Issue }[]
    attachment?: { id: string; filename: string; mimeType: string; size: number }[]
  }
}

export const OUTLINE_FIELDS = [
  'summary',
  'status',
  'issuetype',
  'priority',
  'assignee',
  'labels',
  'duedate',
  'updated',
]

export const issueMention = ({ key, fields }: Issue) => ({
  key,
  summary: fields.summary,
  status: fields.status?.name,
})

export function issueOutline(connection: Connection, issue: Issue) {
  const { fields } = issue
  return {
    ...issueMention(issue),
    type: fields.issuetype?.name,
    priority: fields.priority?.name,
    assignee: person(fields.assignee),
    labels: fields.labels,
    dueDate: fields.duedate ?? undefined,
    updatedAt: fields.updated,
    url: browseUrl(connection, issue.key),
  }
}

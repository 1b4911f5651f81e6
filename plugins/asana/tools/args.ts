import { z } from 'zod'

export const text = (description: string) => z.string().trim().min(1).describe(description)
export const day = (description: string) => z.iso.date().describe(`${description} As YYYY-MM-DD.`)

/** An id, or a link from the browser's address bar, where the id is `inLink`'s first group. */
function idOrLink(kind: string, inLink: RegExp, description: string) {
  return text(description).transform((value, check) => {
    if (!value.startsWith('https://')) return value
    const id = inLink.exec(value)?.[1]
    if (!id) check.addIssue(`This link names no Asana ${kind}. Pass the ${kind}'s id.`)
    return id ?? z.NEVER
  })
}

// Older links are /0/<project>/<task>, and newer ones name each part.
const TASK_LINK = /(?:\/(?:task|item)|\.com\/0\/\d+)\/(\d+)/
const PROJECT_LINK = /(?:\/project|\.com\/0)\/([1-9]\d*)/

export const taskId = (description = 'The task.') =>
  idOrLink('task', TASK_LINK, `${description} Its link, or its id from asana_list_tasks.`)

export const projectId = (description = 'The project.') =>
  idOrLink('project', PROJECT_LINK, `${description} Its link, or its id from asana_list_projects.`)

export const sectionId = (description: string) =>
  text(`${description} Its id, from asana_list_sections.`)

export const userId = (description: string) =>
  text(`${description} "me", an email address, or an id from asana_search_users.`)

export const workspaceId = text(
  "The workspace's id, from asana_list_workspaces. Not needed when the user has only one.",
).optional()

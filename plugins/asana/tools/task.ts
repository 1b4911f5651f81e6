import { type Named, toNamed } from './api.ts'

export interface Task extends Named {
  completed: boolean
  assignee?: Named | null
  due_on?: string | null
  due_at?: string | null
  memberships?: { project?: Named; section?: Named | null }[]
  permalink_url: string
}

/** The `opt_fields` that `toTask` reads. */
export const TASK_FIELDS =
  'name,completed,assignee.name,due_on,due_at,memberships.project.name,memberships.section.name,permalink_url'

export const toTask = (task: Task) => ({
  ...toNamed(task),
  completed: task.completed,
  assignee: task.assignee ? toNamed(task.assignee) : undefined,
  due: task.due_at ?? task.due_on ?? undefined,
  projects: task.memberships?.flatMap(({ project, section }) =>
    project ? { ...toNamed(project), section: section?.name } : [],
  ),
  url: task.permalink_url,
})

import { defineTool, pageArgs, path, urlPaging } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, type Wrapped } from './api.ts'
import { day, projectId, text, userId, workspaceId } from './args.ts'
import { TASK_FIELDS, type Task, toTask } from './task.ts'
import { workspaceOf } from './workspaces.ts'

interface FoundTask extends Task {
  created_at: string
}

// Search has no offsets: the next page is whatever was created before this one's last task.
const searchPaging = urlPaging('created_at.before')

export const searchTasks = defineTool({
  name: 'asana_search_tasks',
  description:
    'Search an Asana workspace for tasks by words, assignee, project or due date, newest first. Needs a paid plan: without one, use asana_list_tasks.',
  integration: 'asana',
  effect: 'read',
  keywords: ['find', 'look for', 'overdue', 'deadline', 'about', 'filter'],
  inputSchema: z.object({
    query: text("Words in a task's name or description.").optional(),
    assignee: userId("Only this person's tasks.").optional(),
    project: projectId('Only tasks in this project.').optional(),
    completed: z.boolean().optional().describe('Only completed, or only open, tasks.'),
    dueBefore: day('Only tasks due before this day.').optional(),
    dueAfter: day('Only tasks due after this day.').optional(),
    workspace: workspaceId,
    ...pageArgs(),
  }),
  async handler(ctx, args) {
    const query = {
      ...searchPaging.query(args.cursor),
      text: args.query,
      'assignee.any': args.assignee,
      'projects.any': args.project,
      'due_on.before': args.dueBefore,
      'due_on.after': args.dueAfter,
      completed: args.completed,
      sort_by: 'created_at',
      limit: args.limit,
      opt_fields: `${TASK_FIELDS},created_at`,
    }
    const target = path`/workspaces/${await workspaceOf(ctx, args)}/tasks/search`
    const { data } = await api(ctx).get<Wrapped<FoundTask[]>>(target, { query })
    const last = data[args.limit - 1]
    const next = last && `?created_at.before=${encodeURIComponent(last.created_at)}`
    return { tasks: data.map(toTask), nextCursor: searchPaging.nextCursor(next) }
  },
})

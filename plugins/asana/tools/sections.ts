import { defineTool, pageArgs, path, type ToolContext } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, getPage, type Named, toNamed } from './api.ts'
import { projectId, sectionId, taskId } from './args.ts'

export async function putInSection(ctx: ToolContext, task: string, section: string) {
  await api(ctx).post(path`/sections/${section}/addTask`, { json: { data: { task } } })
}

export const listSections = defineTool({
  name: 'asana_list_sections',
  description:
    'List the sections of an Asana project, which are the columns of its board. Gives the ids that asana_move_task takes.',
  integration: 'asana',
  effect: 'read',
  keywords: ['stages', 'lanes', 'kanban', 'statuses'],
  inputSchema: z.object({ project: projectId(), ...pageArgs() }),
  async handler(ctx, args) {
    const target = path`/projects/${args.project}/sections`
    const { items, nextCursor } = await getPage<Named>(ctx, target, args)
    return { sections: items.map(toNamed), nextCursor }
  },
})

export const moveTask = defineTool({
  name: 'asana_move_task',
  description:
    'Move an Asana task to the top of a section or board column. To mark it complete, use asana_update_task.',
  integration: 'asana',
  effect: 'write',
  keywords: ['drag', 'card', 'stage', 'in progress', 'kanban'],
  inputSchema: z.object({ task: taskId(), section: sectionId('The section to move it to.') }),
  async handler(ctx, { task, section }) {
    await putInSection(ctx, task, section)
    return { id: task, section }
  },
})

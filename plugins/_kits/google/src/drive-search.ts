import { pageArgs, type ToolContext } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { listDriveFiles, quoteDrive } from './drive.ts'
import { FileLink, idOrLink, withResourceKeys } from './file-link.ts'

const text = (description: string) => z.string().trim().min(1).optional().describe(description)

/** The input schema of a search tool. */
export const DriveSearch = z.object({
  query: text('Plain words to find in the name or content. Without it, the newest come first.'),
  name: text('Only files whose name has a word that starts with this.'),
  folderId: idOrLink('Only files directly in this Drive folder.').optional(),
  modifiedAfter: z
    .union([z.iso.date(), z.iso.datetime({ offset: true })])
    .optional()
    .describe('A date (midnight UTC), or an ISO time with its zone.'),
  ...pageArgs(),
})

/** `where` adds clauses, such as the one that `ofType` makes. */
export function searchDrive(
  ctx: ToolContext,
  { query, name, folderId, modifiedAfter, limit, cursor }: z.infer<typeof DriveSearch>,
  where: string[] = [],
) {
  const folder = folderId ? [new FileLink(folderId)] : []
  const clauses = [
    query && `fullText contains ${quoteDrive(query)}`,
    name && `name contains ${quoteDrive(name)}`,
    ...folder.map(({ id }) => `${quoteDrive(id)} in parents`),
    modifiedAfter && `modifiedTime > ${quoteDrive(new Date(modifiedAfter).toISOString())}`,
  ]
  return listDriveFiles(withResourceKeys(ctx, folder), {
    where: [...where, ...clauses.flatMap((clause) => clause || [])],
    orderBy: query ? undefined : 'modifiedTime desc',
    limit,
    cursor,
  })
}

export const ofType = (mimeType: string) => `mimeType = ${quoteDrive(mimeType)}`

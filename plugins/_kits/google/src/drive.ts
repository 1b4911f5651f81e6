import { type PageRequest, path, type ToolContext } from '@workbench/plugin-sdk'
import { googleApi } from './api.ts'
import { pageQuery } from './paging.ts'

export const driveApi = googleApi({
  name: 'Google Drive',
  baseUrl: 'https://www.googleapis.com/drive/v3',
})

export const DRIVE_TYPES = {
  document: 'application/vnd.google-apps.document',
  spreadsheet: 'application/vnd.google-apps.spreadsheet',
  presentation: 'application/vnd.google-apps.presentation',
  folder: 'application/vnd.google-apps.folder',
}

/** The `fields` that fill a `DriveFile`. Drive leaves out what is not asked for. */
export const FILE_FIELDS =
  'id,name,mimeType,size,modifiedTime,owners(emailAddress),parents,webViewLink'

export interface DriveFile {
  id: string
  name: string
  mimeType: string
  size?: string
  modifiedTime?: string
  owners?: { emailAddress?: string }[]
  parents?: string[]
  webViewLink?: string
}

export const fileOutline = (file: DriveFile) => ({
  id: file.id,
  name: file.name,
  mimeType: file.mimeType,
  size: file.size === undefined ? undefined : Number(file.size),
  modifiedAt: file.modifiedTime,
  owner: file.owners?.[0]?.emailAddress,
  folderId: file.parents?.[0],
  url: file.webViewLink,
})

/** A string literal of Drive's query language, quotes included. */
export function quoteDrive(value: string): string {
  return `'${value.replace(/['\\]/g, '\\$&')}'`
}

export interface FileQuery extends PageRequest {
  /** Clauses that must all hold. Put every value in them through `quoteDrive`. */
  where: string[]
  /** Drive refuses an order together with a `fullText` clause. */
  orderBy?: string
  /** Lists the trash, which is otherwise left out. */
  trashed?: boolean
}

/** One page of files, from My Drive and every shared drive. */
export async function listDriveFiles(ctx: ToolContext, request: FileQuery) {
  const { where, orderBy, trashed = false } = request
  const query = {
    q: [...where, `trashed = ${trashed}`].join(' and '),
    orderBy,
    corpora: 'allDrives',
    supportsAllDrives: true,
    includeItemsFromAllDrives: true,
    fields: `nextPageToken,incompleteSearch,files(${FILE_FIELDS})`,
    ...pageQuery(request, 'pageSize'),
  }
  const page = await driveApi(ctx).get<{
    files?: DriveFile[]
    nextPageToken?: string
    incompleteSearch?: boolean
  }>(path`/files`, { query })
  return {
    files: (page.files ?? []).map(fileOutline),
    warning: page.incompleteSearch ? 'Drive did not search every shared drive.' : undefined,
    nextCursor: page.nextPageToken,
  }
}

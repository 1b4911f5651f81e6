import type { PageRequest } from '@workbench/plugin-sdk'

/** Drive calls the size `pageSize`; Gmail and Calendar call it `maxResults`. */
export function pageQuery({ limit, cursor }: PageRequest, sizeName: 'pageSize' | 'maxResults') {
  return { [sizeName]: limit, pageToken: cursor || undefined }
}

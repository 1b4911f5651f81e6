import { CodedError } from '@workbench/common'
import type { CloneUrlRequest } from '@workbench/plugin-sdk'

/** All of smart HTTP: https://git-scm.com/docs/http-protocol */
const ROUTES = [
  { method: 'GET', ending: 'info/refs?service=git-upload-pack' },
  { method: 'POST', ending: 'git-upload-pack' },
  { method: 'GET', ending: 'info/refs?service=git-receive-pack' },
  { method: 'POST', ending: 'git-receive-pack' },
]

export const isPush = (path: string) => path.endsWith('git-receive-pack')

/** `path` is compared whole with the few that are served, so there is nothing in it to parse. */
export function requireRoute(method: string | undefined, path: string, opened: CloneUrlRequest) {
  const { repositoryPath } = opened
  const isServed = ROUTES.some(
    (it) => it.method === method && path === `/${repositoryPath}.git/${it.ending}`,
  )
  if (!isServed) {
    throw new CodedError(
      'NOT_ALLOWED',
      `This URL serves fetch and push for ${repositoryPath} alone: no other repository, and no Git LFS.`,
    )
  }
  if (isPush(path) && !opened.push) {
    throw new CodedError('NOT_ALLOWED', 'This URL is read-only. Ask for one with push: true.')
  }
}

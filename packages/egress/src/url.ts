import { CodedError } from '@workbench/common'

/** Its errors never quote the URL, which may hold a secret. */
export function parseHttpUrl(input: string | URL): URL {
  const url = input instanceof URL ? input : URL.parse(input)
  if (!url) {
    throw new CodedError('INVALID_URL', 'The URL is not valid. Give it in full, from https://.')
  }
  if (url.protocol !== 'https:' && url.protocol !== 'http:') {
    throw new CodedError('INVALID_URL', 'Only http:// and https:// URLs can be fetched.')
  }
  if (url.username || url.password) {
    throw new CodedError(
      'INVALID_URL',
      `The URL for ${url.host} holds a user name or password. Send them in a header.`,
    )
  }
  return url
}

import { CodedError } from '@workbench/common'

/** Gives the parsed URL. Throws `INVALID_URL`, or `HOST_NOT_ALLOWED` with the reason `scheme`. */
export function checkNavigation(url: string): URL {
  const parsed = URL.parse(url)
  // `localhost:3000` parses, with `localhost:` as its scheme.
  if (!parsed || /^[\w.-]+:\d+([/?#]|$)/.test(parsed.href)) {
    throw new CodedError('INVALID_URL', 'The URL is not valid. Give it in full, from https://.')
  }
  if (!isNavigable(parsed)) throw schemeRefusal(parsed)
  return parsed
}

export function isNavigable({ protocol, pathname }: URL): boolean {
  if (protocol === 'about:') return pathname === 'blank'
  return protocol === 'http:' || protocol === 'https:'
}

export function schemeRefusal({ protocol, hostname }: URL): CodedError {
  return new CodedError(
    'HOST_NOT_ALLOWED',
    `The browser does not open this ${protocol} URL. Use http:, https: or about:blank.`,
    { details: { host: hostname, reason: 'scheme' } },
  )
}

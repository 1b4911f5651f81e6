const CAUSES: [RegExp, string][] = [
  [/NAME_NOT_RESOLVED/, 'its name was not found'],
  [/CONNECTION_REFUSED/, 'it refused the connection'],
  [/EMPTY_RESPONSE|CONNECTION_(RESET|CLOSED)/, 'it hung up without an answer'],
  [/TIMED_OUT/, 'it did not answer in time'],
  [/TOO_MANY_REDIRECTS/, 'it redirects in a loop'],
  [/_CERT_/, 'its certificate was not accepted'],
  [/_SSL_/, 'no https connection could be agreed'],
]

/**
 * Why Chromium did not load a page, in words, from the text of its error. None of that text but the
 * error's name is repeated, since it may quote a URL. Nothing if it names no network error.
 */
export function whyNotLoaded(text: string): string | undefined {
  const name = /net::(ERR_\w+)/.exec(text)?.[1]
  if (!name) return undefined
  // The guard's proxy makes every connection, so this name would blame a proxy for a site that is down.
  if (name === 'ERR_SOCKS_CONNECTION_FAILED') return 'no connection could be made'
  const cause = CAUSES.find(([pattern]) => pattern.test(name))?.[1]
  return cause ? `${cause}: ${name}` : name
}

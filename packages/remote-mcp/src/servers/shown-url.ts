/** No rule tells a short key from a word, so only path segments known to be common are shown. */
const COMMON_SEGMENT =
  /^(|mcp|mcps?[-_]?(server|http)|api|rest|rpc|sse|http|stream|streamable([-_]?http)?|messages?|oauth|readonly|s|v\d{1,2})$/i

/** A server's URL for those who may not see a key in it. */
export function shownUrl(url: string): string {
  const { origin, pathname } = new URL(url)
  const segments = pathname.split('/').map((it) => (COMMON_SEGMENT.test(it) ? it : '…'))
  return origin + segments.join('/')
}

/** A pattern for a kind of value, and the words that a tool would use for such a value. */
export type Shape = [pattern: RegExp, kind: string | ((value: string) => string)]

/** Where two overlap, the earlier one wins. */
export const SHAPES: Shape[] = [
  // "quoted", 'quoted'
  [/"[^"]*"|“[^”]*”|(?<!\S)['‘][^'’]*['’](?!\w)/g, ''],
  // https://host/path, host.com/path
  [/\bhttps?:\/\/\S+|(?<!\S)(?:[\w-]+\.)+[a-z]{2,}\/\S+/g, kindOfAddress],
  // ana@host.com
  [/(?<!\S)[\w.+-]+@[\w.-]+/g, 'user email'],
  // @ana
  [/(?<!\S)@[\w.-]+/g, 'user'],
  // #general
  [/(?<!\S)#\p{L}[\p{L}\p{N}_-]*/gu, 'slack channel'],
  // The mark in !42
  [/(?<!\S)!(?=\d)/g, 'gitlab mr'],
  // :smile:
  [/(?<!\S):[a-z_+\d]+:/g, 'emoji'],
  // KEY-42
  [/\b[A-Z][A-Z\d]{1,9}-\d+\b/g, 'jira issue'],
  // 3fa9c1e
  [/\b(?=\d*[a-f])(?=[a-f]*\d)(?:[\da-f]{7,12}|[\da-f]{40})\b/g, 'commit'],
  // A1:C9
  [/\b[A-Z]{1,2}\d+:[A-Z]{1,2}\d*\b/g, 'sheet cell'],
  // host.com
  [/(?<!\S)(?:[\w-]+\.)+(?:com|org|net|io|dev|edu|gov|co|uk|de|fr)\b/g, 'website url'],
  // src/main.rs, Makefile
  [/(?<!\S)[\w./-]*\w\.(?:[a-z]{2,4}|[ch])(?![\w.]*\w)|\b(?!Profile)[A-Z][a-z]+file\b/g, 'file'],
  // owner/name, fix/branch
  [/(?<!\S)[\w.-]+\/[\w./-]+/g, ''],
  // 3pm, 15:30
  [/\b\d{1,2}(?::\d\d)? ?[ap]m\b|\b\d{1,2}:\d\d\b/gi, 'calendar'],
  [/\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|tomorrow|tonight|next week)\b/gi, 'calendar'],
]

/** An address names its site, and often a kind of thing before an id: `/issues/12`. */
function kindOfAddress(address: string): string {
  const [host = '', ...path] = address.replace(/^https?:\/\//, '').split('/')
  const site = host.split('.').at(-2) ?? ''
  // Google's addresses put `/d/` between the kind and the id.
  const thing = path.findLast((_, at) => /^(?:\d+|d)$/.test(path[at + 1] ?? ''))
  if (!thing) return `${site} url`
  return `${site} ${thing === 'pull' ? 'pr' : thing.replace(/s$/, '')}`
}

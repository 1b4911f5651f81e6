export type Attributes = Record<string, string | undefined>

const UNSHOWN_TAGS = new Set(
  'script style template svg canvas object audio video datalist noembed noframes'.split(' '),
)
const HIDING_STYLE = /(^|[;\s])(display\s*:\s*none|visibility\s*:\s*hidden)/i
/** Style sheets are not read, but CSS frameworks agree on these names. */
const HIDING_CLASS = /(^|\s)(hidden|hide|d-none|(is|tw|u)-hidden)(\s|$)/
/** Tailwind and Bootstrap show such an element again on a wide screen. */
const WIDE_CLASS = /(sm|md|lg|xl)(:(tw-)?|-)(block|flex|grid|inline|table)/

export function isHidden(tag: string, attributes: Attributes): boolean {
  const { hidden, style, open, class: names } = attributes
  if (UNSHOWN_TAGS.has(tag) || (tag === 'dialog' && open === undefined)) return true
  // A page may hide all of itself until a script has run.
  if (tag === 'html' || tag === 'body') return false
  if (hidden !== undefined || (style && HIDING_STYLE.test(style))) return true
  return names !== undefined && HIDING_CLASS.test(names) && !WIDE_CLASS.test(names)
}

const NOTICE_CLASS =
  /(^|[\s_-])(alert|flash|error(list|note)?|success|notice|invalid-feedback)([\s_-]|$)/

/** Whether this is where a site says how a request went. */
export const isNotice = (tag: string, { role, class: names }: Attributes): boolean =>
  role === 'alert' ||
  (names !== undefined && /^(div|p|ul|span)$/.test(tag) && NOTICE_CLASS.test(names))

/** A script opens these, so their text may not hold at present. Their forms still work. */
export const isDialog = ({ role, class: names }: Attributes): boolean =>
  role === 'dialog' || (names !== undefined && /(^|\s)modal(\s|$)/.test(names))

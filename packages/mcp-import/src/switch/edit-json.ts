import { createScanner, type Node } from 'jsonc-parser'
import { jsonTree } from '../read/parse.ts'

const nameOf = (property: Node) => property.children?.[0]?.value

/** Of two members with one name, JSON's readers take the last. */
const memberOf = (object: Node | undefined, name: string) =>
  object?.children?.findLast((it) => nameOf(it) === name)?.children?.[1]

const objectAt = (text: string, path: string[]) => path.reduce(memberOf, jsonTree(text))

const endOf = ({ offset, length }: Node) => offset + length

/** The offset of the comma that follows a member, past any comment. */
function commaAfter(text: string, member: Node) {
  const scanner = createScanner(text, true)
  scanner.setPosition(endOf(member))
  scanner.scan()
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined
}

const lineBefore = (text: string, offset: number) =>
  text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset)

/** Cuts out a range, and its line if nothing else is on it. */
function cut(text: string, from: number, to: number) {
  const before = lineBefore(text, from)
  const [after = ''] = /^[ \t]*(\r?\n)?/.exec(text.slice(to)) ?? []
  const isAlone = before.trim() === '' && after.endsWith('\n')
  return isAlone
    ? text.slice(0, from - before.length) + text.slice(to + after.length)
    : text.slice(0, from) + text.slice(to + after.replace(/\r?\n/, '').length)
}

/** jsonc-parser's own `modify` would also delete the comments before the member. */
export function removeFromJson(text: string, group: string[], name: string): string {
  const members = objectAt(text, group)?.children ?? []
  const at = members.findIndex((it) => nameOf(it) === name)
  const [member, previous] = [members[at], members[at - 1]]
  if (!member) return text

  const own = commaAfter(text, member)
  const comma = own ?? (previous && commaAfter(text, previous))
  const rest = comma === undefined ? text : text.slice(0, comma) + text.slice(comma + 1)
  const shift = own === undefined && comma !== undefined ? 1 : 0
  return removeFromJson(cut(rest, member.offset - shift, endOf(member) - shift), group, name)
}

/** Adds a member first in an object, which is made if need be, with the file's own indentation. */
export function addToJson(text: string, group: string[], name: string, value: unknown): string {
  const object = objectAt(text, group)
  if (!object) return addToJson(text, group.slice(0, -1), group.at(-1) ?? '', { [name]: value })

  const first = object.children?.[0]
  const eol = /\r?\n/.exec(text)?.[0] ?? ''
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? ''
  const outer = /^[ \t]*/.exec(lineBefore(text, object.offset))?.[0] ?? ''
  const lead = first ? lineBefore(text, first.offset) : outer + unit
  const isInline = lead.trim() !== '' || !eol
  const json = isInline ? JSON.stringify(value) : JSON.stringify(value, null, unit)
  const member = `${JSON.stringify(name)}: ${json.replaceAll('\n', eol + lead)}`

  // A comment on the line of the opening brace stays on that line.
  const start = object.offset + 1
  const at = isInline
    ? start
    : start + (/^[ \t]*(\/\/.*)?/.exec(text.slice(start))?.[0].length ?? 0)
  const close = first ? ',' : !isInline && text[at] === '}' ? eol + outer : ''
  return text.slice(0, at) + (isInline ? '' : eol + lead) + member + close + text.slice(at)
}

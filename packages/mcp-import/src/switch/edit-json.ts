import { createScanner, type Node } from 'jsonc-parser'
import type { Member } from '../read/entries.ts'
import { jsonTree } from '../read/parse.ts'

const nameOf = (property: Node) => property.children?.[0]?.value

/** Of two members with one name, JSON's readers take the last. */
const memberOf = (object: Node | undefined, name: string) =>
  object?.children?.findLast((it) => nameOf(it) === name)?.children?.[1]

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

/** jsonc-parser's own `modify` would also delete the comments before a member. */
export function removeFromJson(text: string, entries: Member[]): string {
  const tree = jsonTree(text)
  const objects = entries.map(({ group }) => group.reduce(memberOf, tree))
  const cuts: { from: number; member?: Node }[] = []

  for (const object of new Set(objects)) {
    const names = entries.filter((_, at) => objects[at] === object).map(({ label }) => label)
    const members = object?.children ?? []
    const going = members.filter((it) => names.includes(nameOf(it)))
    for (const member of going) cuts.push({ from: member.offset, member })
    // The member that is now last keeps its comma only if the old last one had one.
    const endsBare = going.some((it) => commaAfter(text, it) === undefined)
    const newLast = endsBare ? members.findLast((it) => !going.includes(it)) : undefined
    for (const member of [...going, newLast]) {
      const from = member && commaAfter(text, member)
      if (from) cuts.push({ from })
    }
  }
  // From the end backwards, so that each offset is still right.
  return cuts
    .sort((a, b) => b.from - a.from)
    .reduce(
      (rest, { from, member }) =>
        member ? cut(rest, from, endOf(member)) : rest.slice(0, from) + rest.slice(from + 1),
      text,
    )
}

/** Adds a member first in an object, which is made if need be, with the file's own indentation. */
export function addToJson(text: string, group: string[], name: string, value: unknown): string {
  const object = group.reduce(memberOf, jsonTree(text))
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

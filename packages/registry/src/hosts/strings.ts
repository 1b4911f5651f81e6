import {
  argumentsOf,
  isCompared,
  joinedAt,
  type Node,
  type Part,
  readSyntax,
  textOf,
} from './syntax.ts'

/** What an expression may stand for. */
export interface Mentions {
  /** The names that it leads to. */
  names: Set<string>
  /** Their plain strings. */
  values: Set<string>
  /** Their strings that have expressions in them. */
  templates: Set<Part[]>
}

/** The strings in some source code. */
export interface Strings {
  /** Each with what `+` adds to it. */
  all: Part[][]
  trace(expression: Node[]): Mentions
}

/** Strings under these names are text for people, so a URL in one is not requested. */
const PROSE =
  /^(description|label|title|placeholder|examples?|keywords|homepage|help_?(url|link)|documentation\w*)$/i
export const SCHEME_ALONE = /^https?:\/\/$/
/** Every manifest or tool has these, so their values say nothing about a variable of that name. */
const STRUCTURE = /^(name|key|type|effect|integration|version|auth|fields|handler|inputSchema)$/
const DECLARES = /^(const|let|var|function)$/
const STATEMENT = /^(if|for|while|switch|catch|return)$/
/** Enough for `${host}`, where `host = HOSTS[region]`. Further steps would reach every string. */
const TRACED_STEPS = 2

const noMentions = (): Mentions => ({ names: new Set(), values: new Set(), templates: new Set() })

function addAll(into: Mentions, { names, values, templates }: Mentions) {
  for (const name of names) into.names.add(name)
  for (const value of values) into.values.add(value)
  for (const template of templates) into.templates.add(template)
}

export function readStrings(sources: string[]): Strings {
  const all: Part[][] = []
  const byName = new Map<string, Mentions>()
  /** Each parameter's name, with the name of its place, such as `get#0`, which calls define. */
  const parameters: [name: string, place: string][] = []

  function mentionsOf(name: string): Mentions {
    const mentions = byName.get(name) ?? noMentions()
    if (!STRUCTURE.test(name)) byName.set(name, mentions)
    return mentions
  }

  /** `into` gets what the nodes mention. `define` gives the same for a name that they define. */
  function walk(nodes: Node[], into: Mentions[], define?: typeof mentionsOf) {
    let name: string | undefined
    let isDeclaration = false
    let joinedUntil = 0
    for (const [index, node] of nodes.entries()) {
      const before = nodes[index - 1]
      const defined = nameDefinedAt(nodes, index)
      if (defined !== undefined) {
        name = defined
        isDeclaration = DECLARES.test(textOf(before) ?? '')
        continue
      }
      // A declaration's type may hold a comma.
      if (textOf(node) === ';' || (textOf(node) === ',' && !isDeclaration)) name = undefined
      if (isProse(node, name, before) || checksScheme(node, before)) continue
      if (name && textOf(nodes[index + 1]) === '=>' && node.kind === 'word') {
        parameters.push([node.value, `${name}#0`])
      }

      const named = name && define ? [...into, define(name)] : into
      // A condition or a lookup key selects a value, so it is not itself a possible value.
      const targets = isCompared(nodes, index) || isLookup(node, before) ? [] : named
      if (node.kind === 'word') for (const { names } of targets) names.add(node.value)
      if (node.kind === 'group') walkGroup(nodes, index, name, targets, define)
      if (node.kind !== 'text') continue

      for (const part of node.parts) if (Array.isArray(part)) walk(part, [], define)
      if (index < joinedUntil) continue
      const { parts, end } = joinedAt(nodes, index)
      joinedUntil = end
      if (define) all.push(isUrlHost(nodes, index) ? ['https://', ...parts] : parts)
      const isPlain = parts.every((part) => typeof part === 'string')
      for (const { values, templates } of targets) {
        if (isPlain) values.add(parts.join(''))
        else templates.add(parts)
      }
    }
  }

  function walkGroup(
    nodes: Node[],
    index: number,
    name: string | undefined,
    into: Mentions[],
    define?: typeof mentionsOf,
  ) {
    const [before, group, after] = [nodes[index - 1], nodes[index], nodes[index + 1]]
    if (group?.kind !== 'group') return
    const isNamed = before?.kind === 'word' && !/^(async|function)$/.test(before.value)
    const callee = isNamed ? before.value : name
    if (!define || group.open !== '(' || !callee || STATEMENT.test(callee)) {
      return walk(group.nodes, into, define)
    }
    const isDefinition =
      after?.kind === 'group' ? after.open === '{' : /^(=>|:)$/.test(textOf(after) ?? '')
    for (const [position, argument] of argumentsOf(group.nodes).entries()) {
      const place = `${callee}#${position}`
      if (isDefinition) parameters.push([textOf(argument[0]) ?? '', place])
      walk(argument, isNamed ? [...into, define(place)] : into, define)
    }
  }

  for (const source of sources) walk(readSyntax(source), [], mentionsOf)
  for (const [name, place] of parameters) if (name) addAll(mentionsOf(name), mentionsOf(place))

  function trace(expression: Node[]): Mentions {
    const found = noMentions()
    walk(expression, [found])
    for (let step = 0; step < TRACED_STEPS; step++) {
      for (const mentions of [...found.names].flatMap((name) => byName.get(name) ?? [])) {
        addAll(found, mentions)
      }
    }
    return found
  }

  return { all, trace }
}

/** `const label = await ctx.http(…)` has such a name too, so only a string or a list counts. */
function isProse(node: Node, name: string | undefined, before: Node | undefined): boolean {
  if (node.kind === 'group' && node.open === '(') return textOf(before) === 'describe'
  return (
    PROSE.test(name ?? '') && (node.kind === 'text' || (node.kind === 'group' && node.open === '['))
  )
}

/** `url.startsWith('https://')` builds no URL. */
function checksScheme(node: Node, before: Node | undefined): boolean {
  const [first] = node.kind === 'group' && textOf(before) === 'startsWith' ? node.nodes : []
  return first?.kind === 'text' && SCHEME_ALONE.test(first.parts.join('…'))
}

/** Whether the string is given to a URL's `hostname`, or compared with it. */
const isUrlHost = (nodes: Node[], index: number) =>
  /^\.hostname[!=]?==?$/.test(
    nodes
      .slice(Math.max(0, index - 3), index)
      .map(textOf)
      .join(''),
  )

/** The brackets of `HOSTS[region]`, but not of `config['site']`, which name a field. */
const isLookup = (node: Node, before: Node | undefined) =>
  node.kind === 'group' &&
  node.open === '[' &&
  node.nodes[0]?.kind === 'word' &&
  before !== undefined &&
  before.kind !== 'mark' &&
  textOf(before) !== 'return'

/** The name, if this node begins `const name`, `function name`, `name:` or `name =`. */
function nameDefinedAt(nodes: Node[], index: number): string | undefined {
  const [before, node] = [nodes[index - 1], nodes[index]]
  const after = textOf(nodes[index + 1]) ?? ''
  const mark = before?.kind === 'mark' ? before.value : ';'
  // After any other mark, it is a type before `=`, or a branch of `a ? b : c`.
  const isAssigned = after === '=' ? /^[,;.]$/.test(mark) : after === ':' && /^[,;]$/.test(mark)
  if (node?.kind === 'word' && (isAssigned || DECLARES.test(textOf(before) ?? '')))
    return node.value
  const isKey = node?.kind === 'text' && isAssigned && before?.kind !== 'word'
  return isKey ? String(node.parts[0]) : undefined
}

import { type Node, type ParseErrorCode, parseTree, printParseErrorCode, visit } from 'jsonc-parser'
import { parse as parseToml, TomlError } from 'smol-toml'
import { invalidFile } from '../errors.ts'

const MAX_DEPTH = 64
const OPTIONS = { allowTrailingComma: true }
/** The first line of a TOML table, or of a `key = value`. */
const TOML_LINE = /^[ \t]*(\[\[?[ \t]*["']?[A-Za-z_]|[\w."'-]{1,200}[ \t]*=)/m
const COMMENT_LINE = /^[ \t]*(\/\/.*)?$/

export interface Parsed {
  /** A fragment is some members of a JSON object without its braces, or a block of Markdown. */
  format: 'json' | 'toml' | 'fragment'
  root: unknown
}

function broken(line: number, column: number, fault: string) {
  const message = `Line ${line + 1}, column ${column + 1}: ${fault}. Nothing was imported.`
  return invalidFile(message, { line: line + 1 })
}

/** As with a curly quote or a no-break space, a fault may be hard to see. */
function misplaced(char: string) {
  const point = char.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')
  return `${JSON.stringify(char)}, U+${point}, does not belong here`
}

function describe(code: ParseErrorCode, char: string) {
  const name = printParseErrorCode(code)
  return name === 'InvalidSymbol' ? misplaced(char) : name.replace(/\B[A-Z]/g, ' $&').toLowerCase()
}

/** JSON as editors keep it, with comments and trailing commas. `firstLine` is the text's number for it. */
export function jsonTree(text: string, firstLine = 0): Node {
  let depth = 0
  function open(_offset: number, _length: number, line: number, column: number) {
    if (++depth <= MAX_DEPTH) return
    throw broken(line + firstLine, column, `it nests over ${MAX_DEPTH} levels deep`)
  }
  const close = () => void depth--

  // `parseTree` guesses its way past a fault, so the text is checked first.
  visit(
    text,
    {
      onObjectBegin: open,
      onArrayBegin: open,
      onObjectEnd: close,
      onArrayEnd: close,
      onError(code, offset, _length, line, column) {
        const fault = `the JSON is broken (${describe(code, text.charAt(offset))})`
        throw broken(line + firstLine, column, fault)
      },
    },
    OPTIONS,
  )
  return parseTree(text, [], OPTIONS) as Node
}

function readJson(text: string, firstLine?: number): unknown {
  function dataOf({ type, value, children = [], offset, length }: Node): unknown {
    if (type === 'array') return children.map(dataOf)
    if (type === 'object') return Object.fromEntries(children.map(dataOf) as [string, unknown][])
    if (type === 'property') return children.map(dataOf)
    // A number ends up as text in a header or a variable, so a long id or "1.10" keeps its digits.
    return type === 'number' ? text.slice(offset, offset + length) : value
  }
  return dataOf(jsonTree(text, firstLine))
}

function readToml(text: string): unknown {
  try {
    return parseToml(text, { integersAsBigInt: true, maxDepth: MAX_DEPTH })
  } catch (error) {
    if (!(error instanceof TomlError)) throw error
    const char = text.split(/\r?\n/)[error.line - 1]?.charAt(error.column - 1) ?? ''
    // The rest of the message quotes the file, which may hold a key.
    const fault = /[^ -~]/.test(char) ? misplaced(char) : /^[^:]*: (.*)/.exec(error.message)?.[1]
    throw broken(error.line - 1, error.column - 1, `the TOML is broken (${fault})`)
  }
}

/** Reads an agent's configuration, or a part of one as a README prints it. */
export function parseConfig(source: string): Parsed {
  const whole = source.replace(/^\uFEFF/, '')
  if (!whole.trim()) throw invalidFile('The file is empty.')
  if (whole.includes('\0')) throw broken(0, 0, 'this is not UTF-8 text. Save the file as UTF-8')

  const isFenced = whole.trimStart().startsWith('```')
  const text = isFenced ? whole.replace(/^[ \t]*```\w*/gm, '') : whole
  const first = text.split(/\r\n?|\n/).find((line) => !COMMENT_LINE.test(line)) ?? ''
  if (/^\s*"[^"]*"\s*:/.test(first))
    return { format: 'fragment', root: readJson(`{\n${text}\n}`, -1) }

  const isToml = !/^\s*[{/]/.test(first) && (TOML_LINE.test(text) || /^\s*#/.test(first))
  const root = isToml ? readToml(text) : readJson(text)
  return { format: isFenced ? 'fragment' : isToml ? 'toml' : 'json', root }
}

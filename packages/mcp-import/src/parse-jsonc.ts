import { CodedError } from '@workbench/common'
import { type ParseErrorCode, parse, printParseErrorCode, visit } from 'jsonc-parser'

const MAX_DEPTH = 64
const OPTIONS = { allowTrailingComma: true }

function broken(line: number, column: number, fault: string) {
  const where = `Line ${line + 1}, column ${column + 1}`
  return new CodedError('INVALID_IMPORT', `${where}: ${fault}. Nothing was imported.`, {
    details: { line: line + 1 },
  })
}

function describe(code: ParseErrorCode, char: string) {
  const name = printParseErrorCode(code)
  if (name !== 'InvalidSymbol') return name.replace(/\B[A-Z]/g, ' $&').toLowerCase()
  // As with a curly quote, a no-break space or a Markdown fence, the fault may be hard to see.
  const point = char.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')
  return `${JSON.stringify(char)}, U+${point}, does not belong here`
}

/** JSON as editors keep it: with comments, trailing commas or a byte-order mark. */
export function parseJsonc(source: string): unknown {
  const text = source.replace(/^\uFEFF/, '')
  if (!text.trim()) throw new CodedError('INVALID_IMPORT', 'The file is empty.')
  if (text.includes('\0')) throw broken(0, 0, 'this is not UTF-8 text. Save the file as UTF-8')

  let depth = 0
  function open(_offset: number, _length: number, line: number, column: number) {
    if (++depth > MAX_DEPTH) throw broken(line, column, `it nests over ${MAX_DEPTH} levels deep`)
  }
  const close = () => void depth--

  // `parse` guesses its way past a fault, so the text is checked first.
  visit(
    text,
    {
      onObjectBegin: open,
      onArrayBegin: open,
      onObjectEnd: close,
      onArrayEnd: close,
      onError(code, offset, _length, line, column) {
        throw broken(line, column, `the JSON is broken (${describe(code, text.charAt(offset))})`)
      },
    },
    OPTIONS,
  )
  return parse(text, [], OPTIONS)
}

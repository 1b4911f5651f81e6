import { isRecord } from '@workbench/common'

const WIDTH = 80

/** Source code, which `literal` writes as it is. */
export class Code {
  readonly text: string

  constructor(text: string) {
    this.text = text
  }
}

/** JSON's escapes are JavaScript's too, so no text can end its string. */
const quoted = (text: string) =>
  `'${JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\.|'/g, (it) => (it === "'" ? "\\'" : it === '\\"' ? '"' : it))}'`

/** Plain data as TypeScript. The key `...` spreads the `Code` that it has. */
export function literal(value: unknown, indent = ''): string {
  if (value instanceof Code) return value.text
  if (typeof value === 'string') return quoted(value)
  const inner = `${indent}  `
  const [open, close] = Array.isArray(value) ? '[]' : '{}'
  const items = Array.isArray(value)
    ? value.map((item) => literal(item, inner))
    : isRecord(value) &&
      Object.entries(value).flatMap(([key, item]) => {
        if (item === undefined) return []
        if (item instanceof Code && item.text === key) return key
        if (key === '...' && item instanceof Code) return `...${item.text}`
        return `${/^[a-z]\w*$/i.test(key) ? key : `[${quoted(key)}]`}: ${literal(item, inner)}`
      })
  if (!items) return JSON.stringify(value) ?? 'undefined'
  const gap = Array.isArray(value) || items.length === 0 ? '' : ' '
  const line = `${open}${gap}${items.join(', ')}${gap}${close}`
  if (indent.length + line.length <= WIDTH && !line.includes('\n')) return line
  return `${open}\n${items.map((item) => `${inner}${item},\n`).join('')}${indent}${close}`
}

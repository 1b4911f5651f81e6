import { marked, type Tokens } from 'marked'

export interface Example {
  source: string
  /** The packages that it imports, without Node's own. */
  imports: string[]
  /** What it prints. An example without this is only type-checked. */
  output?: string
}

/** A README's first `ts` block, and the `text` block after it. */
export function exampleOf(readme: string): Example {
  const blocks = marked.lexer(readme).filter((token): token is Tokens.Code => token.type === 'code')
  const at = blocks.findIndex(({ lang }) => lang === 'ts')
  const [program, next] = [blocks[at], blocks[at + 1]]
  if (!program) throw new Error('The README has no ts example.')
  const specifiers = program.text.matchAll(/ from '(?!node:)((?:@[^/]+\/)?[^/']+)/g)
  return {
    source: program.text,
    imports: [...new Set([...specifiers].flatMap((match) => match[1] ?? []))],
    output: next?.lang === 'text' ? next.text : undefined,
  }
}

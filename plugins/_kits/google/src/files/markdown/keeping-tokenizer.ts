import { type Links, Tokenizer, type Tokens } from 'marked'

/**
 * `[ERROR]: timeout` and `[^1]: Source` have the form of a link definition, which would vanish.
 * Only a label's first URL counts as one, and it keeps its `raw` text until a link uses it.
 */
export class KeepingTokenizer extends Tokenizer {
  readonly #definitions = new Map<string, Tokens.Def[]>()

  override def(source: string) {
    const token = super.def(source)
    if (!token || token.tag.startsWith('^') || !URL.canParse(token.href)) return undefined
    if (token.tag in this.lexer.tokens.links) return undefined
    const alike = this.#definitions.get(token.href) ?? []
    alike.push(token)
    this.#definitions.set(token.href, alike)
    return token
  }

  override reflink(source: string, links: Links) {
    if (this.rules.block.def.test(source)) return undefined
    const token = super.reflink(source, links)
    const used = token && 'href' in token ? this.#definitions.get(token.href) : undefined
    for (const definition of used?.splice(0) ?? []) definition.raw = ''
    return token
  }
}

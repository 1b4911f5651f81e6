/** Deeper lists and quotes are not indented further, so the output stays linear in the input. */
const MAX_INDENT = 16

/**
 * Markdown, written from start to end. Breaks, spaces and opening marks wait for the next text, so
 * an empty element leaves nothing behind.
 */
export class Writer {
  readonly parts: string[] = []
  length = 0
  /** What starts each line, inside lists and quotes. */
  indent = ''
  /** Above zero inside a table cell, a heading or a link, which must stay on one line. */
  inline = 0
  #breaks = 0
  #space = false
  #marks = ''
  #lineIndent: string | undefined

  /** Ends the line. With 2, an empty line follows it. */
  break(lines: 1 | 2): void {
    if (this.inline > 0) this.space()
    else if (!this.#marks) this.#breaks = Math.max(this.#breaks, lines)
  }

  space(): void {
    if (!this.#marks) this.#space = true
  }

  /** Writes text as it is, and gives its index in `parts`. */
  write(text: string): number {
    if (this.length === 0) this.append(this.#lineIndent ?? this.indent)
    else if (this.#breaks)
      this.append('\n'.repeat(this.#breaks) + (this.#lineIndent ?? this.indent))
    else if (this.#space && !this.#endsCell()) this.append(' ')
    this.append(this.#marks)
    this.#breaks = 0
    this.#space = false
    this.#marks = ''
    this.#lineIndent = undefined
    this.append(text)
    return this.parts.length - 1
  }

  /** Writes straight after the last text, ahead of any break or space that waits. */
  append(text: string): void {
    if (!text) return
    this.parts.push(text)
    this.length += text.length
  }

  /** Writes text with its white space collapsed, as a browser shows it. */
  words(text: string): void {
    const spaced = text.replace(/\s+/g, ' ')
    const words = spaced.trim()
    if (spaced.startsWith(' ')) this.space()
    if (!words) return
    this.write(words)
    this.#space = spaced.endsWith(' ')
  }

  /** Ends a table cell, with no space on either side of its bar. A row's empty first cells wait. */
  endCell(bars: string): void {
    if (this.#marks) this.#marks += bars
    else this.append(bars)
    this.#space = false
  }

  #endsCell(): boolean {
    return this.inline > 0 && this.parts.at(-1)?.[0] === '|'
  }

  endsWithLink(): boolean {
    return this.parts.at(-1)?.startsWith('](') === true
  }

  /** Opens a mark. What it gives takes the mark back if no text came, and says whether any did. */
  open(mark: string, indent = ''): () => boolean {
    const before = { length: this.length, marks: this.#marks, indent: this.indent }
    const lineIndent = this.#lineIndent
    this.#marks += mark
    this.#lineIndent ??= this.indent
    if (this.indent.length < MAX_INDENT) this.indent += indent
    return () => {
      this.indent = before.indent
      if (this.length > before.length) return true
      this.#marks = before.marks
      this.#lineIndent = lineIndent
      return false
    }
  }

  /** Takes back what was written from that index on, if it is a few parts and `isNoise` says so. */
  dropIf(from: number, isNoise: (text: string) => boolean): void {
    const text = this.parts.length - from < 50 ? this.parts.slice(from).join('') : ''
    if (!text || !isNoise(text)) return
    this.parts.length = from
    this.length -= text.length
  }

  /** Writes text whose lines and spaces matter. */
  fenced(text: string): void {
    if (this.inline > 0) return void this.write(text.replace(/\r?\n/g, '<br>'))
    let longest = 2
    for (const [run] of text.matchAll(/`{3,}/g)) longest = Math.max(longest, run.length)
    const fence = '`'.repeat(longest + 1)
    this.break(1)
    this.write(`${fence}\n${text}\n${fence}`)
    this.break(1)
  }
}

export type Fields = Record<string, unknown>

/** A result, and text that came with it. The text is delivered beside it, whatever `select` keeps. */
export class WithText {
  readonly result: unknown
  readonly text: string

  constructor(result: unknown, text: string) {
    this.result = result
    this.text = text
  }
}

/** An MCP server's answer to a `tools/call`. An exposed tool gives it whole, and other doors its data. */
export class ServerResult {
  readonly whole: Fields
  readonly toData: (whole: Fields) => unknown

  constructor(whole: Fields, toData: (whole: Fields) => unknown) {
    this.whole = whole
    this.toData = toData
  }
}

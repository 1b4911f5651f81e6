import { isRecord } from '@workbench/common'

export type Fields = Record<string, unknown>

/** The objects in what a server should have given as a list. */
export const listIn = (value: unknown): Fields[] =>
  Array.isArray(value) ? value.filter(isRecord) : []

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
  /** What workbench itself must tell the agent with it. */
  readonly warning: string | undefined

  constructor(whole: Fields, toData: (whole: Fields) => unknown, warning?: string) {
    this.whole = whole
    this.toData = toData
    this.warning = warning
  }
}

/** A server's result with a warning as its last item, for a client that gets the result whole. */
export const withWarning = (result: Fields, text: string): Fields => ({
  ...result,
  content: [result.content ?? [], { type: 'text', text }].flat(),
})

/** An HTTP status or a pattern of the host's message, and what the agent should do about it. */
export type Hint = [when: number | RegExp, advice: string]

/** An `errorMessage` for `defineApi` that adds the first hint that fits. */
export function withHints(hints: Hint[]) {
  return ({ status }: { status: number }, message: string): string => {
    const hint = hints.find(([when]) =>
      when instanceof RegExp ? when.test(message) : when === status,
    )
    return hint ? `${message} (${hint[1]})` : message
  }
}

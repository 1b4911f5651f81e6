// An agent whose session was replaced is told so with its next result. The mark is part of the
// result, so that it also arrives when another replica holds the session.
type Fields = Record<string, unknown>

const MARK = 'workbench/stateLost'

export const stateLostWarning = (server: string) =>
  `The earlier session with ${server} has ended, and this call ran in a new one. Whatever the server kept from earlier calls, such as an open page or a chosen project, is gone.`

export const markStateLost = (result: Fields): Fields => ({ ...result, [MARK]: true })

/** Takes the mark off a result, and gives the warning that it stood for. */
export function takeStateLost(result: Fields, server: string): string | undefined {
  if (result[MARK] === undefined) return undefined
  delete result[MARK]
  return stateLostWarning(server)
}

/** The element that a person used. */
export interface Target {
  /** The same for each use of one element of one document. */
  id: string
  /** Differs for each load of a page. */
  documentId: string
  /** As a recipe's step takes it. Absent if nothing lasting tells the element from the others. */
  selector?: string
  /** What a person would call it. It may be empty. */
  label: string
  /** An input's type, or `textarea`, `select`, `editor`, `link`, `submit`, `button` or `other`. */
  type: string
  /** Its name, id, autocomplete and the like, in lower case, which may tell what it is for. */
  hints: string
  /** The text that is shown around it, such as the question that a field answers. */
  around: string
  /** A password field was on show when it was first used. */
  withPassword: boolean
  /** For one of a row of fields that take a character each: how many there are, and the first. */
  boxes?: { count: number; selector?: string }
}

/** What a page reports. */
export type Report = { url: string; target: Target } & (
  | { kind: 'fill'; value: string }
  | { kind: 'click' }
  | { kind: 'press'; key: 'Enter' }
)

/** One thing that a person did. Typing in one field, with nothing in between, is one `fill`. */
export type Action = Report & {
  /** In milliseconds since 1970. For a `fill`, it is the time of the last key. */
  at: number
  /** `main` is the first tab's own document, which is all that a recipe can reach. */
  place: 'main' | 'frame' | 'popup'
}

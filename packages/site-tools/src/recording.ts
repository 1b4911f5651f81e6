import type { CsrfRule, Effect } from '@workbench/plugin-sdk'

export type Header = [name: string, value: string]

/** One request that a page made, and its reply. Each redirect is an exchange of its own. */
export interface Exchange {
  /** When it was sent, in milliseconds since 1970. */
  at: number
  /** `document` is a page or a form that the browser loaded, and `script` a `fetch` or an XHR. */
  by: 'document' | 'script'
  method: string
  url: string
  /** The page that made it, where that is known. */
  pageUrl?: string
  /** Names are in lower case. `cookie` is among them. */
  headers: Header[]
  body?: string
  /** Absent if none came. `body` is absent unless it is text of a few MiB at most. */
  reply?: { status: number; headers: Header[]; body?: string }
}

/** What a person left in one field. */
export interface Typed {
  at: number
  value: string
  /** The field's label, placeholder or name, which may name an argument. */
  label?: string
  /** It is a password field. */
  secret?: boolean
}

/** A job, done once. It holds the session's credentials, so it is never stored. */
export interface Recording {
  exchanges: Exchange[]
  /** A HAR file does not say what was typed. */
  typed?: Typed[]
}

/** A tool that a recording gave. It holds no cookie, token or password. */
export interface LearnedTool {
  name: string
  description: string
  effect: Effect
  method: string
  /** Such as `/{owner}/{repo}/issues/new`. */
  path: string
  arguments: LearnedArgument[]
  /** What a call does, in plain sentences: what it reads first, and what it sends as recorded. */
  notes: string[]
  /** The rest of its OpenAPI operation. Only this package reads it. */
  operation: unknown
}

export interface LearnedArgument {
  name: string
  description: string
  /** The value in the recording. */
  example: unknown
  /** It keeps the recorded value, and agents do not see it. */
  fixed?: boolean
}

/** What a person may change. `arguments` goes by each one's present name. */
export interface ToolEdit {
  name?: string
  description?: string
  effect?: Effect
  arguments?: Record<string, { name?: string; description?: string; fixed?: boolean }>
}

export interface Drafted {
  /** The likeliest to be the job is first. */
  tools: LearnedTool[]
  /** The requests that may have mattered and gave no tool, each with why. */
  skipped: { request: string; reason: string }[]
  /** Tokens that the requests copied from a cookie, which only the site's sign-in can add. */
  csrf: CsrfRule[]
}

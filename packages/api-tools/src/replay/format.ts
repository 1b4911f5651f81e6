// The extension `x-workbench-replay`, which describes a request as a website's own page would send it.
// It is a stored format, so a change that old documents would not survive needs a new version.
import type { Effect } from '@workbench/plugin-sdk'
import type { HttpOperation } from '../http/operation.ts'

export interface Replay {
  version: 1
  effect: Effect
  arguments: ReplayArgument[]
  /** Values that are made anew for each call. They are used by name, as arguments are. */
  made: MadeValue[]
  /** The GET requests that give fresh values. They are sent first, in order. */
  reads: (ReplayTarget & { path: string })[]
  /** Its method and path are the operation's. */
  request: ReplayTarget & { body?: ReplayBody }
  expect: ReplayExpectation
  /** For people. A call does not use them. */
  notes: string[]
}

export interface ReplayArgument {
  name: string
  /** A `path` is text that keeps its slashes. */
  type: 'string' | 'path' | 'number' | 'boolean' | 'json' | 'file'
  description: string
  example?: unknown
  /** It always has the example's value, and is not offered. */
  fixed?: boolean
}

export interface MadeValue {
  name: string
  kind: 'uuid' | 'hex' | 'milliseconds' | 'seconds' | 'iso-time'
  /** Of `hex`. */
  length?: number
}

export interface ReplayTarget {
  /** In place of the base URL. It is refused unless the caller lists it among its `origins`. */
  origin?: string
  query: [string, ReplayValue][]
  headers: [string, ReplayValue][]
}

export type ReplayBody =
  | { type: 'json' | 'text'; value: ReplayValue }
  | {
      type: 'form' | 'multipart'
      fields: [string, ReplayValue][]
      /** The form of a read that has the fields `has`. The rest of it is sent as it stands, except `omit`. */
      from?: { read: number; has: string[]; omit: string[] }
      /** Lines end in CRLF, as they do when a browser submits a form. */
      crlf?: boolean
    }

/** A key, a position, or the item of a list whose field `where` has the value `is`. */
export type ReplayStep = string | number | { where: string; is: ReplayValue }

export type ReplayChange =
  | { at: ReplayStep[]; set: ReplayValue }
  | { at: ReplayStep[]; add: ReplayValue; first?: boolean }
  | { at: ReplayStep[]; remove: true }

/** Where a value stands in a reply. */
export type ReplayPlace =
  | { field: string }
  | { meta: string }
  | { header: string }
  | { at: ReplayStep[]; changes?: ReplayChange[] }
  | { after: string; before: string }

export type ReplayValue =
  | string
  | number
  | boolean
  | null
  | { number: ReplayValue }
  | { arg: string }
  | { join: ReplayValue[] }
  | { list: ReplayValue[] }
  | { object: [string, ReplayValue][] }
  | { encode: 'json' | 'quoted' | 'base64' | 'url' | 'html'; value: ReplayValue }
  | { read: number; place: ReplayPlace }

/** What the recorded reply was like. */
export type ReplayExpectation =
  | { reply: 'redirect'; to: 'form' | 'home' | 'login' | 'other' }
  /** `code` is the number with which the reply's envelope said that all went well. */
  | { reply: 'json'; keys: string[]; code?: number }
  | { reply: 'page'; hasForm: boolean; hasError: boolean }
  | { reply: 'text'; hasError?: boolean }

/** The part `operation/<name>` of an operation that has the extension. */
export interface ReplayOperation extends Pick<HttpOperation, 'method' | 'path' | 'details'> {
  replay: Replay
}

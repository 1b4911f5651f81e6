// What the jobs of this folder share: a baseline is unpacked, changed and packed off the event loop.
import { gunzipSync, gzipSync } from 'node:zlib'
import { CodedError, hashToken } from '@workbench/common'
import {
  type Baseline,
  changeIdOf,
  type Known,
  type State,
  settle,
  type Waiting,
} from '../baseline.ts'

/** For one account on one server. */
const LIMITS = { tools: 10_000, length: 12 * 2 ** 20 }

/** JSON, gzipped and in base64. */
export interface Packed {
  gzipped: string
  /** These two are of the JSON. */
  length: number
  digest: string
}

export interface Stored {
  baseline?: Packed
  ledger?: Packed
}

/** A job's own `result`, and those parts of `Stored` that it changed. */
export interface Outcome<Result> extends Stored, Pick<State, 'noticed' | 'outdatesLists'> {
  result: Result
  waiting: number
  shared: number
}

export interface Change {
  id: string
  name: string
  known: Known
  waiting: Waiting
  isShared: boolean
}

export function changesIn({ baseline }: State): Change[] {
  return [...baseline.tools].flatMap(([name, known]) => {
    const { waiting } = known
    if (!waiting) return []
    const id = changeIdOf(name, known, waiting)
    return [{ id, name, known, waiting, isShared: waiting.sharedId === id }]
  })
}

const unpack = (packed: Packed) => gunzipSync(Buffer.from(packed.gzipped, 'base64')).toString()
const pack = (json: string): Packed => ({
  gzipped: gzipSync(json, { level: 1 }).toString('base64'),
  length: json.length,
  digest: hashToken(json),
})

/** `work` adds the names of the tools that are in use to `listed`, so that they are not dropped. */
export function withState<Result>(
  stored: Stored,
  work: (state: State, listed: Set<string>) => Result,
): Outcome<Result> {
  const baselineJson = stored.baseline ? unpack(stored.baseline) : '{"tools":[]}'
  const ledgerJson = stored.ledger ? unpack(stored.ledger) : '[]'
  const { tools, ...flags } = JSON.parse(baselineJson)
  const state: State = {
    baseline: { tools: new Map(tools), ...flags },
    ledger: new Map(JSON.parse(ledgerJson)),
    noticed: [],
  }
  const listed = new Set<string>()
  settle(state)
  const result = work(state, listed)
  settle(state)

  const baseline = withinLimits(state.baseline, listed)
  const ledger = JSON.stringify([...state.ledger])
  const changes = changesIn(state)
  return {
    result,
    baseline: baseline === baselineJson ? undefined : pack(baseline),
    ledger: ledger === ledgerJson ? undefined : pack(ledger),
    noticed: state.noticed,
    outdatesLists: state.outdatesLists,
    waiting: changes.length,
    shared: changes.filter((it) => it.isShared).length,
  }
}

function withinLimits(baseline: Baseline, listed: Set<string>): string {
  const { tools } = baseline
  const write = () => JSON.stringify({ ...baseline, tools: [...tools] })
  const fits = (json: string) => tools.size <= LIMITS.tools && json.length <= LIMITS.length
  const whole = write()
  if (listed.size === 0 || fits(whole)) return whole

  for (const name of tools.keys()) if (!listed.has(name)) tools.delete(name)
  baseline.hasForgotten = true
  const rest = write()
  if (fits(rest)) return rest
  throw new CodedError(
    'RESPONSE_TOO_LARGE',
    'Its tools are more than workbench can check for changes (10,000 tools, or 12 MB of text).',
    { details: {} },
  )
}

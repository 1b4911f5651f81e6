import { setImmediate as nextTurn } from 'node:timers/promises'
import { CodedError, memoryLeases } from '@workbench/common'
import { expect, test, vi } from 'vitest'
import { createRefresher, createTokenSource, memoryTokenSlot } from './index.ts'
import { lifetime } from './tokens.ts'

const HOUR = 3_600_000
const DUE = HOUR - 30_000
const down = () => Promise.reject(new CodedError('PROVIDER_DOWN', 'It is down.'))
const callsOf = (mock) => expect.poll(() => mock.mock.calls.length, { interval: 1 })

/** A sign-in made at time 0. Each `open()` stands for a call in a process of its own. */
function signedIn(lifeMs = HOUR) {
  const clock = { time: 0 }
  const now = () => clock.time
  const issue = (n) => ({ access: `a${n}`, refresh: `r${n}`, ...lifetime(now(), lifeMs) })
  const tokens = issue(0)
  const slot = memoryTokenSlot(tokens)
  const shared = memoryLeases()
  const refresh = vi.fn(async () => issue(refresh.mock.calls.length))
  const onOrphaned = vi.fn()
  const open = (leases = shared) => {
    const refresher = createRefresher({ leases, now })
    return createTokenSource({ refresher, slot, tokens, refresh, onOrphaned, now })
  }
  /** Makes the next refresh wait until the test lets it finish. */
  function hold() {
    let finish
    const held = new Promise((resolve) => {
      finish = () => resolve(issue('late'))
    })
    refresh.mockReturnValueOnce(held)
    return { finish, begun: () => callsOf(refresh).toBeGreaterThan(0) }
  }
  return { clock, slot, refresh, onOrphaned, open, hold, issue }
}
const outcome = (source) => source.token().catch((error) => error.code)

test('refreshes from 30 s before expiry, and remembers both pairs as secrets', async () => {
  const { clock, open, slot } = signedIn()
  const source = open()
  clock.time = DUE - 1
  expect(await source.token()).toBe('a0')
  clock.time = DUE
  expect(await source.token()).toBe('a1')
  expect((await slot.read()).tokens.refresh).toBe('r1')
  expect(source.secrets()).toEqual(['a0', 'r0', 'a1', 'r1'])
})

test('uses a token that lives 10 s for half of that', async () => {
  const { clock, open } = signedIn(10_000)
  const source = open()
  const seen = []
  for (clock.time = 0; clock.time <= 10_000; clock.time += 2500) seen.push(await source.token())
  expect(seen).toEqual(['a0', 'a0', 'a1', 'a1', 'a2'])
})

test.each([
  ['shared leases', () => undefined, ['a1']],
  ['leases of their own', memoryLeases, ['a1', 'NOT_CONNECTED']],
])('five processes with %s', async (_, leases, expected) => {
  const { clock, open, refresh } = signedIn()
  clock.time = HOUR
  const issue = refresh.getMockImplementation()
  refresh.mockImplementation(() => nextTurn().then(issue))
  const outcomes = await Promise.all(Array.from({ length: 5 }, () => outcome(open(leases()))))
  expect(new Set(outcomes)).toEqual(new Set(expected))
  expect(refresh).toHaveBeenCalledOnce()
})

test("a caller's abort ends its wait, and the refresh is still stored", async () => {
  const { clock, open, hold, refresh } = signedIn()
  clock.time = HOUR
  const held = hold()
  const caller = new AbortController()
  const waiting = open().token(caller.signal)
  await held.begun()
  caller.abort('gone')
  await expect(waiting).rejects.toBe('gone')
  held.finish()
  expect(await open().token()).toBe('alate')
  expect(refresh).toHaveBeenCalledOnce()
})

test.each([
  ['a newer sign-in', ({ slot, issue }) => slot.set(issue('new')), 'anew', 'anew'],
  ['a sign-out', ({ slot }) => slot.set(undefined), 'NOT_CONNECTED', undefined],
  ['an unrelated write', ({ slot }, old) => slot.swap(old.revision, old), 'alate', 'alate'],
])('a late refresh meets %s', async (_, meanwhile, given, stored) => {
  const signIn = signedIn()
  signIn.clock.time = HOUR
  const held = signIn.hold()
  const waiting = outcome(signIn.open())
  await held.begun()
  await meanwhile(signIn, await signIn.slot.read())
  held.finish()
  expect(await waiting).toBe(given)
  expect((await signIn.slot.read())?.tokens.access).toBe(stored)
  expect(signIn.onOrphaned).toHaveBeenCalledTimes(stored ? 0 : 1)
})

test('a dead token is tried once', async () => {
  const { clock, open, refresh, slot } = signedIn()
  clock.time = DUE
  refresh.mockRejectedValue(new CodedError('TOKEN_DEAD', 'Dead.'))
  expect([await outcome(open()), await outcome(open())]).toEqual(['NOT_CONNECTED', 'NOT_CONNECTED'])
  expect(refresh).toHaveBeenCalledOnce()
  expect((await slot.read()).dead).toBe(true)
})

test('an outage loses nothing, and those who waited share one failure', async () => {
  const { clock, open, refresh } = signedIn()
  refresh.mockImplementationOnce(down).mockImplementationOnce(down)
  clock.time = DUE
  expect(await outcome(open())).toBe('a0')
  clock.time = HOUR
  const outcomes = await Promise.all([open(), open(), open()].map(outcome))
  expect(outcomes).toEqual(Array(3).fill('UPSTREAM_ERROR'))
  expect(await outcome(open())).toBe('a3')
})

test('a token that still works is used while a refresh hangs', async () => {
  const { clock, open, hold } = signedIn()
  clock.time = DUE
  const held = hold()
  expect(await open().token()).toBe('a0')
  held.finish()
  expect(await open().token()).toBe('alate')
})

// A process that was killed is one whose refresh hangs, and whose lease no longer holds others up.
test('a refresh that was cut short is not sent again, and ends the sign-in', async () => {
  const { clock, open, hold, refresh, slot } = signedIn()
  clock.time = HOUR
  const held = hold()
  const first = outcome(open())
  await held.begun()
  expect(await outcome(open(memoryLeases()))).toBe('NOT_CONNECTED')
  expect((await slot.read()).dead).toBe(true)
  expect(refresh).toHaveBeenCalledOnce()

  // Had it only been cut off from the store, its answer still counts.
  held.finish()
  expect([await first, await outcome(open())]).toEqual(['alate', 'alate'])
})

test('a token that does not rotate is sent again, also after a failed refresh', async () => {
  const { clock, open, refresh, issue } = signedIn()
  refresh.mockImplementation(async () => ({ ...issue(refresh.mock.calls.length), refresh: 'r0' }))
  clock.time = HOUR
  expect(await outcome(open())).toBe('a1')
  clock.time = 2 * HOUR
  refresh.mockImplementationOnce(down).mockReturnValueOnce(new Promise(() => {}))
  expect(await outcome(open())).toBe('UPSTREAM_ERROR')
  void open().token()
  await callsOf(refresh).toBe(3)
  expect(await outcome(open(memoryLeases()))).toBe('a4')
})

const restarting = () => Promise.reject(new Error('The database is restarting'))

test('a rotated token survives an outage between the answer and the commit', async () => {
  const { clock, open, slot, hold, refresh } = signedIn()
  clock.time = HOUR
  const held = hold()
  const waiting = outcome(open())
  await held.begun()
  vi.spyOn(slot, 'read').mockImplementationOnce(restarting)
  vi.spyOn(slot, 'swap').mockImplementationOnce(restarting)
  held.finish()
  expect(await waiting).toBe('alate')
  expect((await slot.read()).tokens.refresh).toBe('rlate')
  expect(refresh).toHaveBeenCalledOnce()
})

test('nothing is sent, and nothing lost, when the mark cannot be stored', async () => {
  const { clock, open, slot, refresh } = signedIn()
  clock.time = HOUR
  vi.spyOn(slot, 'swap').mockImplementationOnce(restarting)
  await expect(open().token()).rejects.toThrow('restarting')
  expect(refresh).not.toHaveBeenCalled()
  expect(await open().token()).toBe('a1')
})

test('a mark that was stored but not acknowledged loses nothing', async () => {
  const { clock, open, slot } = signedIn()
  clock.time = HOUR
  const { swap } = slot
  vi.spyOn(slot, 'swap').mockImplementationOnce((...args) => swap(...args).then(restarting))
  expect(await open().token()).toBe('a1')
})

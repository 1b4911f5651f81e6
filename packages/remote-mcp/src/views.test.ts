import { expect, test } from 'vitest'
import { configEntryOf } from './views.ts'

test.each([true, false])("a refusing server's key reaches no agent (relays: %s)", (relays) => {
  const facts = {
    server: {
      name: 'wiki',
      spec: { url: 'https://wiki.example/mcp?key=secret&read_only=true', headers: {} },
    },
    state: { signInProblem: { code: 'CLIENT_REFUSED' } },
  }
  expect(configEntryOf(facts, relays)).toEqual({
    name: 'wiki',
    ownUrl: 'https://wiki.example/mcp?read_only=true',
  })
})

test.each([
  [true, { name: 'wiki' }],
  [false, undefined],
])('a refusing server with a key in its path has no direct entry (relays: %s)', (relays, entry) => {
  const facts = {
    server: {
      name: 'wiki',
      spec: { url: 'https://wiki.example/k8Jq2mZx7Lw0Tn4R/mcp', headers: {} },
    },
    state: { signInProblem: { code: 'CLIENT_REFUSED' } },
  }
  expect(configEntryOf(facts, relays)).toEqual(entry)
})

test.each([
  [true, { name: 'wiki' }],
  [false, undefined],
])('a refusing server with headers is reached through workbench (relays: %s)', (relays, entry) => {
  const facts = {
    server: {
      name: 'wiki',
      spec: { url: 'https://wiki.example/mcp', headers: { 'X-Key': 'secret' } },
    },
    state: { signInProblem: { code: 'CLIENT_REFUSED' } },
  }
  expect(configEntryOf(facts, relays)).toEqual(entry)
})

test('an SSE server is reached through the relay, unless it refuses workbench', () => {
  const server = { name: 'wiki', spec: { url: 'https://wiki.example/', headers: {} } }
  const place = { url: 'https://wiki.example/sse', isSse: true }
  expect(configEntryOf({ server, state: { place } }, true)).toEqual({ name: 'wiki' })
  const state = { place, signInProblem: { code: 'CLIENT_REFUSED' } }
  expect(configEntryOf({ server, state }, true)).toEqual({
    name: 'wiki',
    ownUrl: place.url,
    isSse: true,
  })
})

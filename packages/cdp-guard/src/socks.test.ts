import { createHash } from 'node:crypto'
import { expect, test } from 'vitest'
import { parseHandshake } from './socks.ts'

const SEEDS = Array.from({ length: 300 }, (_, seed) => seed)
const seeded = (seed, outputLength) =>
  createHash('shake128', { outputLength }).update(`${seed}`).digest()

function handshakeFor(seed) {
  const [methodCount, hostLength, high, low, restLength] = seeded(seed, 5)
  const methods = [...seeded(`${seed} methods`, methodCount % 255), 0]
  const greeting = [5, methods.length, ...methods]
  const host = seeded(`${seed} host`, hostLength)
  return {
    greetingLength: greeting.length,
    bytes: Buffer.from([...greeting, 5, 1, 0, 3, hostLength, ...host, high, low]),
    endpoint: { host: host.toString('latin1'), port: high * 256 + low },
    rest: seeded(`${seed} rest`, restLength),
  }
}

test('reads back any host and port, and keeps the bytes that follow', () => {
  for (const seed of SEEDS) {
    const { bytes, endpoint, rest } = handshakeFor(seed)
    const parsed = parseHandshake(Buffer.concat([bytes, rest]))
    expect(parsed, `seed ${seed}`).toEqual({ stage: 'complete', endpoint, rest })
  }
})

test('waits for more at every point where a handshake can be cut', () => {
  for (const seed of SEEDS) {
    const { bytes, greetingLength } = handshakeFor(seed)
    const cuts = [...bytes.keys()]
    expect(
      cuts.map((cut) => parseHandshake(bytes.subarray(0, cut)).stage),
      `seed ${seed}`,
    ).toEqual(cuts.map((cut) => (cut < greetingLength ? 'awaiting-greeting' : 'awaiting-request')))
  }
})

test('refuses another version, command or address type', () => {
  for (const seed of SEEDS) {
    const { bytes, greetingLength } = handshakeFor(seed)
    for (const position of [0, ...[0, 1, 2, 3].map((offset) => greetingLength + offset)]) {
      const changed = Buffer.from(bytes)
      changed[position] ^= (seed % 255) + 1
      expect(parseHandshake(changed).stage, `seed ${seed}`).toBe('invalid')
    }
  }
})

test('refuses a client that insists on authentication', () => {
  expect(parseHandshake(Buffer.from([5, 1, 2])).stage).toBe('invalid')
})

test('decides on any input within 519 bytes, so the proxy buffers no more', () => {
  for (const seed of SEEDS) {
    const { bytes } = handshakeFor(seed)
    const noisy = Buffer.concat([bytes.subarray(0, seed % bytes.length), seeded(seed, 519)], 519)
    expect(['invalid', 'complete'], `seed ${seed}`).toContain(parseHandshake(noisy).stage)
  }
})

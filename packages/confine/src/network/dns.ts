import packet from 'dns-packet'
import { parseDestination } from './policy.ts'

/** When this many names have an address, the oldest gives its address up. */
const MAX_NAMES = 4096
const MAX_QUERY_BYTES = 512
const NO_SUCH_NAME = 3

export interface Names {
  /** The reply to a DNS query, or nothing if it is not one. */
  answer(query: Buffer): Buffer | undefined
  nameAt(address: string): string | undefined
}

/**
 * A DNS server that asks nobody, so that a query carries nothing out. Each allowed name gets a
 * loopback address of its own, by which a connection later tells which host it is meant for.
 */
export function createNames(isAllowed: (name: string) => boolean): Names {
  const addresses = new Map<string, string>()
  const names = new Map<string, string>()
  let count = 0

  function addressOf(name: string): string {
    if (name === 'localhost') return '127.0.0.1'
    const known = addresses.get(name)
    if (known) return known
    const index = count++ % MAX_NAMES
    const address = `127.128.${index >> 7}.${(index & 127) + 1}`
    addresses.delete(names.get(address) ?? '')
    addresses.set(name, address)
    names.set(address, name)
    return address
  }

  function answer(query: Buffer) {
    // A query has one question and no answer. Anything larger would only cost time to decode.
    if (query.length > MAX_QUERY_BYTES || query.readUInt32BE(4) !== 1 << 16) return undefined
    const { id, type, questions = [] } = packet.decode(query)
    const [question] = questions
    if (!question || type !== 'query') return undefined
    const name = parseDestination(question.name, 80)?.host
    const isAddressQuery = question.type === 'A' || question.type === 'AAAA'
    const isKnown = name !== undefined && isAddressQuery && isAllowed(name)
    return packet.encode({
      id,
      type: 'response',
      flags:
        packet.RECURSION_DESIRED |
        packet.RECURSION_AVAILABLE |
        (isKnown || !isAddressQuery ? 0 : NO_SUCH_NAME),
      questions,
      answers:
        isKnown && question.type === 'A'
          ? [{ type: 'A', name: question.name, ttl: 60, data: addressOf(name) }]
          : [],
    })
  }

  return {
    nameAt: (address) => names.get(address),
    answer(query) {
      try {
        return answer(query)
      } catch {
        return undefined
      }
    },
  }
}

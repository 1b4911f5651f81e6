// This function runs in the page, so it may use nothing from outside its own body.
import type { Element, Input, Window } from './dom.ts'

declare const window: Window

export interface Delivery {
  value: string
  /** The exact hosts that may have the value. Absent for one that holds no credential. */
  hosts: string[] | undefined
  /** A page that hangs may run this after the step has ended. Nothing is written past this time. */
  deadline: number
}

export type Verdict = 'written' | 'wrong-host' | 'insecure' | 'stale' | 'late'

/** Checks and writes with no page script in between. Call it in an isolated world. */
export async function deliver(this: Element, delivery: Delivery): Promise<Verdict> {
  const { value, hosts, deadline } = delivery

  function placeRefusal(allowed: string[]): Verdict | undefined {
    const { origin, protocol, hostname } = window.location
    // A sandboxed document, such as a user's upload, has the host's URL but not its origin.
    if (!allowed.includes(hostname.replace(/\.$/, '')) || window.origin !== origin) {
      return 'wrong-host'
    }
    // Names under .localhost do not count, since a proxy may resolve them over the network.
    const isLoopback = /^(localhost|\[::1\]|127(\.\d+){3})$/.test(hostname)
    const isPrivate = protocol === 'https:' || (protocol === 'http:' && isLoopback)
    return window.isSecureContext && isPrivate ? undefined : 'insecure'
  }

  function refusal(input: Input): Verdict | undefined {
    if (Date.now() >= deadline) return 'late'
    const isHere = window.top === window && input.ownerDocument === window.document
    if (!isHere || !input.isConnected || !input.matches(':read-write')) return 'stale'
    return hosts && placeRefusal(hosts)
  }

  function write(input: Input, text: string): Verdict {
    const bubbling = { bubbles: true, composed: true }
    const key = { ...bubbling, key: 'Unidentified' }

    // These two run the page's listeners, which could move the input, so the check comes after.
    input.focus()
    input.dispatchEvent(new window.KeyboardEvent('keydown', key))
    const refused = refusal(input)
    if (refused) return refused
    // React watches `value` in the page's world only, so it takes this write for the user's.
    input.value = text

    input.dispatchEvent(new window.InputEvent('input', { ...bubbling, inputType: 'insertText' }))
    input.dispatchEvent(new window.KeyboardEvent('keyup', key))
    input.dispatchEvent(new Event('change', { bubbles: true }))
    return 'written'
  }

  if (!(this instanceof window.HTMLInputElement)) return 'stale'
  const BOX = 'input[maxlength="1"]'
  if (!this.matches(BOX)) return write(this, value)

  // A one-time code may have a box for each character.
  const all = [...this.getRootNode().querySelectorAll(BOX)]
  const boxes = all.slice(all.indexOf(this)).filter((it) => it instanceof window.HTMLInputElement)
  const characters = [...value]
  if (characters.length < 2 || boxes.length < characters.length) return write(this, value)
  const first = write(this, characters[0] ?? '')
  for (const [index, box] of first === 'written' ? boxes.entries() : []) {
    if (index === 0 || index >= characters.length) continue
    // A page may enable the next box, or collect the last one, only after its own update.
    await new Promise((resolve) => setTimeout(resolve))
    if (write(box, characters[index] ?? '') !== 'written') break
  }
  return first
}

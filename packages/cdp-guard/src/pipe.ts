import type { ChildProcess } from 'node:child_process'
import type { Readable, Writable } from 'node:stream'
import type { ConnectOverCDPTransport } from 'playwright-core'
import { parseMessage, readMessage } from './clip-events.ts'

/** How long Chromium gets to exit by itself. */
const EXIT_MS = 10_000

/**
 * Speaks the DevTools protocol with a Chromium that leads its own process group: JSON messages,
 * each ended by a NUL, on its descriptors 3 and 4. It reports the close once Chromium has exited.
 */
export function pipeTo(chromium: ChildProcess): ConnectOverCDPTransport {
  const input = chromium.stdio[3] as Writable
  const output = chromium.stdio[4] as Readable
  let message = readMessage()
  let overdue: NodeJS.Timeout | undefined
  let hasExited = false

  function kill() {
    try {
      if (chromium.pid) process.kill(-chromium.pid, 'SIGKILL')
    } catch {
      // None of its processes is left.
    }
  }

  const transport: ConnectOverCDPTransport = {
    send(command) {
      if (hasExited) throw new Error('Chromium has exited.')
      input.write(`${JSON.stringify(command)}\0`)
    },
    close() {
      if (hasExited) return
      // Chromium exits when its input ends.
      input.end()
      overdue ??= setTimeout(kill, EXIT_MS)
    },
  }

  function receive(chunk: Buffer) {
    let from = 0
    for (let end = chunk.indexOf(0); end !== -1; end = chunk.indexOf(0, from)) {
      message.add(chunk.subarray(from, end))
      const json = message.end()
      // Playwright expects the promises that one message settles to have run before the next.
      if (json) setImmediate(() => transport.onmessage?.(parseMessage(json)))
      message = readMessage()
      from = end + 1
    }
    message.add(chunk.subarray(from))
  }

  output.on('data', (chunk: Buffer) => {
    try {
      receive(chunk)
    } catch {
      output.destroy()
      kill()
    }
  })
  // A broken pipe means that Chromium has gone, which its exit reports.
  for (const pipe of [input, output]) pipe.on('error', () => {})
  // A crashed Chromium may leave children behind, and they hold its pipes open.
  chromium.once('exit', kill)
  chromium.once('close', () => {
    hasExited = true
    clearTimeout(overdue)
    setImmediate(() => transport.onclose?.())
  })
  return transport
}

// Makes one small call after another, and reports how long they were held up. It is a process of
// its own, since the process that makes the load is itself busy.
import { setTimeout as sleep } from 'node:timers/promises'
import { usageOf } from './usage.ts'

export interface Waits {
  calls: number
  /** Calls that were not answered with 200. */
  failed: number
  /** The longest call by the clock. A busy machine inflates it. */
  longestMs: number
  /** The most CPU time that the server's event loop spent during one call. */
  heldMs: number
}

const [url = '', key, pid] = process.argv.slice(2)
const server = usageOf(Number(pid))

const call = () =>
  fetch(`${url}/rest/bystander`, {
    method: 'POST',
    headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
    body: '{"tool":"bystander_ping","args":{}}',
  }).then(
    (response) => response.text().then(() => response.ok),
    () => false,
  )

for (let warm = 0; warm < 20; warm++) await call()
let watching = true
process.once('message', () => {
  watching = false
})
process.send?.('ready')

const waits: Waits = { calls: 0, failed: 0, longestMs: 0, heldMs: 0 }
do {
  const [began, cpu] = [performance.now(), server.loopCpuMs()]
  if (!(await call())) waits.failed++
  waits.calls++
  waits.longestMs = Math.max(waits.longestMs, Math.round(performance.now() - began))
  waits.heldMs = Math.max(waits.heldMs, Math.round(server.loopCpuMs() - cpu))
  await sleep(10)
} while (watching)
process.send?.(waits)

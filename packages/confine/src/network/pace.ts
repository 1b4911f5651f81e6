import { Socket } from 'node:net'
import { Duplex } from 'node:stream'
import { setImmediate } from 'node:timers/promises'
import { createQueue, type Queue } from '@workbench/common'

const BYTES_A_TURN = 8192

/** Gives a stream that reads a socket slowly enough to be parsed. One that is paced stays as it is. */
export type Pace = (socket: Duplex) => Duplex

/**
 * Node parses all that has arrived on every socket before it does anything else, and a flood of tiny
 * requests, chunks or TLS records takes seconds. So a sandbox's sockets take turns, and together give
 * the parsers one slice for each turn of the event loop.
 */
export function createPace(): Pace {
  const turns = createQueue()
  return (socket) => (socket instanceof Socket ? pacedStream(socket, turns) : socket)
}

async function* slicesOf(socket: Socket, turns: Queue): AsyncGenerator<Buffer, null> {
  for await (const chunk of socket.iterator({ destroyOnReturn: false })) {
    for (let at = 0; at < chunk.length; at += BYTES_A_TURN) {
      await turns(() => setImmediate())
      yield chunk.subarray(at, at + BYTES_A_TURN)
    }
  }
  return null
}

function pacedStream(socket: Socket, turns: Queue): Duplex {
  const slices = slicesOf(socket, turns)
  const paced: Duplex = new Duplex({
    allowHalfOpen: false,
    read() {
      slices.next().then(
        ({ value }) => paced.push(value),
        () => paced.destroy(),
      )
    },
    writev(chunks, done) {
      const [first] = chunks
      socket.write(
        chunks.length === 1 ? first?.chunk : Buffer.concat(chunks.map((it) => it.chunk)),
        done,
      )
    },
    final: (done) => socket.end(() => done()),
    destroy(error, done) {
      socket.destroy()
      done(error)
    },
  })
  socket.once('close', () => socket.readableEnded || paced.destroy())
  socket.on('timeout', () => paced.emit('timeout'))
  // Node's HTTP agent calls these on a connection that it keeps.
  const nothing = () => paced
  const setTimeout = (ms: number) => socket.setTimeout(ms)
  return Object.assign(paced.on('error', nothing), {
    setTimeout,
    setKeepAlive: nothing,
    ref: nothing,
    unref: nothing,
  })
}

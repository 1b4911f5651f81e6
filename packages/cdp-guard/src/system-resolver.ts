import { type ChildProcess, spawn } from 'node:child_process'
import { CodedError } from '@workbench/common'
import type { Resolve } from '@workbench/egress'

// Inline, because a bundled program has no file of this package to start. A lookup that hangs
// would hold up an ordinary exit, hence the signal.
const SCRIPT = `
const { lookup } = require('node:dns')
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'))
process.on('message', ({ id, host }) => {
  lookup(host, { all: true }, (error, answers = []) => {
    process.send({ id, code: error?.code, addresses: answers.map(({ address }) => address) })
  })
})`

/** libuv gives lookups half of its threads. */
const CHILD_ENV = { UV_THREADPOOL_SIZE: '16' }

interface Answer {
  id: number
  code?: string
  addresses: string[]
}

export interface SystemResolver {
  resolve: Resolve
  close(): void
}

/**
 * Resolves as the machine does, in a child process: here, a few slow names would fill the thread
 * pool that every other user's lookups need. A child that died is replaced on the next lookup.
 */
export function startSystemResolver(): SystemResolver {
  const pending = new Map<number, (answer: Answer) => void>()
  let nextId = 0
  let closed = false
  let child: ChildProcess | undefined = start()

  function start(): ChildProcess {
    const started = spawn(process.execPath, ['--eval', SCRIPT], {
      env: CHILD_ENV,
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    })
    function onGone(): void {
      if (child !== started) return
      child = undefined
      for (const [id, settle] of pending) settle({ id, code: 'RESOLVER_EXITED', addresses: [] })
    }
    started.on('message', (answer: Answer) => pending.get(answer.id)?.(answer))
    return started.on('error', onGone).on('exit', onGone)
  }

  return {
    async resolve(host) {
      if (closed) throw new CodedError('RESOLVER_EXITED', 'The browser has closed.')
      const id = nextId++
      const { code, addresses } = await new Promise<Answer>((settle) => {
        pending.set(id, settle)
        child ??= start()
        child.send({ id, host })
      }).finally(() => pending.delete(id))
      // The code is the system's, such as ENOTFOUND, as in the error of Node's own lookup.
      if (code) throw Object.assign(new Error(`Looking up ${host} failed (${code}).`), { code })
      return addresses
    },

    close() {
      closed = true
      child?.kill('SIGKILL')
    },
  }
}

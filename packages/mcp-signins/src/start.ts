import { type Attempts, idOf } from './attempts.ts'
import type { Context } from './context.ts'
import { finish } from './finish.ts'
import { listen } from './loopback.ts'
import { plan, request, type Target } from './negotiate.ts'
import type { Progress } from './types.ts'

export async function start(context: Context, attempts: Attempts, target: Target) {
  const planned = await plan(context, target)

  async function begin(redirectUri: string): Promise<Progress> {
    const { url, state, exchange } = await request(context, target, planned, redirectUri)
    const waiting: Progress = { id: idOf(state), server: target.name, url, state: 'waiting' }
    await attempts.add(waiting, exchange)
    return waiting
  }
  if (context.callback !== 'loopback') return begin(context.callback.url)

  // An earlier attempt may hold the app's port.
  await attempts.locked(target.name, () => attempts.cancelNewest(target.name))
  const port = target.app?.callbackPort
  const listener = await listen((params) => finish(context, attempts, params), port)
  try {
    const waiting = await begin(listener.url)
    const isWaiting = async () => (await attempts.progress(waiting.id))?.state === 'waiting'
    listener.serve(waiting.id, isWaiting)
    return waiting
  } catch (error) {
    listener.close()
    throw error
  }
}

import { once } from 'node:events'
import { type Clock, randomId, within } from '@workbench/common'
import { startLifetime } from './live/lifetime.ts'
import { type OpenOptions, openContext } from './open-context.ts'
import type { PrivateContext, PrivateOptions } from './types.ts'

const ANSWER_MS = 2000

interface Options
  extends Omit<OpenOptions, 'answerDialog'>,
    Pick<PrivateOptions, 'live' | 'lifeMs' | 'beforeExtend'> {
  now: Clock
}

export async function openPrivateContext({ live, lifeMs, beforeExtend, now, ...options }: Options) {
  const opened = await openContext({ ...options, answerDialog: () => undefined })
  const { guarded, tabs, saver, close, closed } = opened
  // With nobody watching, a dialog that the caller's own listener leaves open is dismissed.
  if (!live) tabs.events.on('dialog', () => setImmediate(tabs.dialogs.dismissAll))
  const { page } = await tabs.open().catch(async (error) => {
    await close()
    throw error
  })

  const lifetime = lifeMs
    ? startLifetime({ lifeMs, now, beforeExtend, onExpiry: close })
    : undefined
  void closed.then(lifetime?.stop)
  // A window that has lost its page is of no use, and would be found again by a new start.
  page.on('crash', close).on('close', () => guarded.whyEnded(page) && close())

  const handle: PrivateContext = {
    viewId: live ? randomId('view') : undefined,
    context: guarded.context,
    page,
    async goto(url) {
      const loading = guarded.goto(page, url, { waitUntil: 'domcontentloaded' })
      if (!live) return void (await loading)
      // A page that opens a dialog as it loads cannot finish until the person has seen the view.
      const done = new AbortController()
      const asking = once(tabs.events, 'dialog', done)
      await Promise.race([loading, asking]).finally(() => done.abort())
    },
    async asksForPassword() {
      const fields = (tabs.active()?.page ?? page).locator('input[type=password]:visible')
      return (await within(ANSWER_MS, fields.count()).catch(() => 0)) > 0
    },
    expiresAt: () => lifetime?.expiresAt() ?? Infinity,
    async saveProfile() {
      await saver.saveCookies()
      // A page that is stopped by a dialog cannot be asked for its storage.
      await tabs.dialogs.dismissAll()
      await saver.saveStorage()
    },
    close,
    closed,
  }
  return { opened: { ...opened, lifetime }, handle }
}

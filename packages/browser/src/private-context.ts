import { once } from 'node:events'
import { randomId, within } from '@workbench/common'
import { type OpenOptions, openContext } from './open-context.ts'
import type { PrivateContext } from './types.ts'

const ANSWER_MS = 2000

type Options = Omit<OpenOptions, 'answerDialog'> & { live?: boolean }

export async function openPrivateContext({ live, ...options }: Options) {
  const opened = await openContext({ ...options, answerDialog: () => undefined })
  const { guarded, tabs, saver, close, closed } = opened
  // With nobody watching, a dialog that the caller's own listener leaves open is dismissed.
  if (!live) tabs.events.on('dialog', () => setImmediate(tabs.dialogs.dismissAll))
  const { page } = await tabs.open().catch(async (error) => {
    await close()
    throw error
  })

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
    async saveProfile() {
      await saver.saveCookies()
      // A page that is stopped by a dialog cannot be asked for its storage.
      await tabs.dialogs.dismissAll()
      await saver.saveStorage()
    },
    close,
    closed,
  }
  return { opened, handle }
}

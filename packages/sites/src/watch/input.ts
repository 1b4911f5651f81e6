import { randomId } from '@workbench/common'
import type { Typed } from '@workbench/site-tools'
import type { BrowserContext, CDPSession, Frame, Page } from 'playwright-core'
import type { Action, Report } from './action.ts'
import { listen } from './page/listen.ts'
import { selectorOf } from './page/selector.ts'
import { createDescriber } from './page/target.ts'

// A page can make trusted events too, by `execCommand`, so the oldest go once these are passed.
const MAX_ACTIONS = 2000
const MAX_CHARS = 8_000_000
const MAX_VALUE_CHARS = 1_000_000

export interface InputWatch {
  /** In the order in which they were done. */
  actions(): Action[]
  /** What was left in each field, each time that something was sent or clicked. */
  typed(): Typed[]
  /** Stops listening, and forgets everything. */
  stop(): void
}

/** Notes what a person fills, clicks and presses in every page of the context. */
export async function watchInput(context: BrowserContext): Promise<InputWatch> {
  // The binding exists only in this isolated world, so no script of a page can call it.
  const world = randomId('watch').replace(/\W/g, '_')
  const source = `globalThis.listening ??= [(${listen})((json) => ${world}(json), (${createDescriber})(${selectorOf}), ${MAX_VALUE_CHARS})]`
  const sessions = new Set<CDPSession>()
  let [firstPage] = context.pages()
  let actions: Action[] = []
  let chars = 0
  let isStopped = false

  const sizeOf = (action?: Action) => (action?.kind === 'fill' ? action.value.length : 0)

  function note(action: Action) {
    const last = actions.at(-1)
    const isSameFill = action.kind === 'fill' && last?.kind === 'fill'
    if (isSameFill && last.target.id === action.target.id) chars -= sizeOf(actions.pop())
    actions.push(action)
    chars += sizeOf(action)
    while (actions.length > MAX_ACTIONS || chars > MAX_CHARS) chars -= sizeOf(actions.shift())
  }

  async function attach(page: Page, frame?: Frame) {
    const cdp = await context.newCDPSession(frame ?? page)
    if (isStopped) return cdp.detach()
    sessions.add(cdp)
    cdp.on('close', () => sessions.delete(cdp))
    const { frameTree } = await cdp.send('Page.getFrameTree')
    let topWorld: number | undefined
    cdp.on('Runtime.executionContextCreated', ({ context: { id, name, auxData } }) => {
      if (!frame && name === world && auxData?.frameId === frameTree.frame.id) topWorld = id
    })
    cdp.on('Runtime.bindingCalled', ({ name, payload, executionContextId }) => {
      if (name !== world || isStopped) return
      const place =
        page !== firstPage ? 'popup' : executionContextId === topWorld ? 'main' : 'frame'
      note({ ...(JSON.parse(payload) as Report), at: Date.now(), place })
    })
    await Promise.all([
      cdp.send('Page.enable'),
      cdp.send('Runtime.enable'),
      cdp.send('Runtime.addBinding', { name: world, executionContextName: world }),
      cdp.send('Page.addScriptToEvaluateOnNewDocument', {
        source,
        worldName: world,
        runImmediately: true,
      }),
    ])
  }

  async function watchPage(page: Page) {
    firstPage ??= page
    // A frame of another site runs in a process of its own, and needs a session of its own.
    // Playwright refuses one for any other frame.
    const attached = new WeakSet<Frame>()
    function watchFrame(frame: Frame) {
      if (isStopped || !frame.parentFrame() || attached.has(frame)) return
      attached.add(frame)
      attach(page, frame).catch(() => attached.delete(frame))
    }
    page.on('framenavigated', watchFrame)
    page.frames().forEach(watchFrame)
    await attach(page)
  }

  // A popup may close before it is attached.
  const onPage = (page: Page) => void watchPage(page).catch(() => {})
  context.on('page', onPage)
  await Promise.all(context.pages().map(watchPage))

  return {
    actions: () => [...actions],
    typed: () => typedIn(actions),
    stop() {
      isStopped = true
      actions = []
      context.off('page', onPage)
      for (const cdp of sessions) cdp.detach().catch(() => {})
    },
  }
}

function typedIn(actions: Action[]): Typed[] {
  const rounds = [new Map<string, Typed>()]
  for (const action of actions) {
    const { id, label, type } = action.target
    if (action.kind === 'fill') {
      const { at, value } = action
      const named = { ...(label && { label }), ...(type === 'password' && { secret: true }) }
      rounds.at(-1)?.set(id, { at, value, ...named })
    } else if (type !== 'other') rounds.push(new Map())
  }
  return rounds.flatMap((round) => [...round.values()]).filter(({ value }) => value !== '')
}

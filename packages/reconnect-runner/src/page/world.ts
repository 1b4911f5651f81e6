import { messageOf } from '@workbench/common'
import type { Page } from 'playwright-core'
import type { Element } from './dom.ts'
import { locate, mayMoveOn, nextTask, type Query } from './locate.ts'

const WORLD_NAME = 'reconnect-runner'
/** Chromium's errors for a call that never began, because its document had gone. */
const NEVER_RAN = /Cannot find context|Could not find object|uniqueContextId not found/
/** Chromium's errors for a call whose document went away meanwhile. Such a call may have run. */
const CUT_SHORT = /navigated or closed|context was destroyed/i

export interface ElementRef {
  /** Runs `run` on the element. Undefined if its document has gone. */
  call<Arg, Result>(
    run: (this: Element, arg: Arg) => Result | Promise<Result>,
    arg: Arg,
  ): Promise<Result | undefined>
}

/** An isolated world in the main frame: it shares the DOM with the page, and no script object. */
export interface World {
  /** Differs for each document. */
  documentId(): string | undefined
  find(query: Query): Promise<ElementRef | 'absent' | 'bad-selector'>
  /** Whether the page has a script or a refresh, by which it could leave unasked. */
  mayMoveOn(): Promise<boolean>
  /** Waits until a navigation that the last input began has replaced the document. */
  settle(): Promise<void>
}

type Target = { objectId: string } | { uniqueContextId: string }

export async function openWorld(page: Page): Promise<World> {
  const cdp = await page.context().newCDPSession(page)
  const { frameTree } = await cdp.send('Page.getFrameTree')

  // A numeric context id could name the page's own world once the page has changed process.
  let uniqueContextId: string | undefined
  cdp.on('Runtime.executionContextCreated', ({ context }) => {
    const isOurs = context.name === WORLD_NAME && context.auxData?.frameId === frameTree.frame.id
    if (isOurs) uniqueContextId = context.uniqueId
  })
  await Promise.all([
    cdp.send('Page.enable'),
    cdp.send('Runtime.enable'),
    cdp.send('Page.addScriptToEvaluateOnNewDocument', {
      source: '',
      worldName: WORLD_NAME,
      runImmediately: true,
    }),
  ])

  async function call(target: Target, source: string, arg: unknown, returnByValue: boolean) {
    const reply = await cdp
      .send('Runtime.callFunctionOn', {
        ...target,
        functionDeclaration: source,
        arguments: [{ value: arg }],
        awaitPromise: true,
        returnByValue,
      })
      .catch(unless(NEVER_RAN))
    if (reply?.exceptionDetails) throw new Error('A function failed in the page.')
    return reply?.result
  }

  async function callInDocument(source: string, arg?: unknown) {
    if (!uniqueContextId) return undefined
    return call({ uniqueContextId }, source, arg, false).catch(unlessCutShort)
  }

  return {
    documentId: () => uniqueContextId,

    async find(query) {
      const found = await callInDocument(String(locate), query)
      const objectId = found?.objectId
      if (!objectId) return found?.value ?? 'absent'
      return { call: async (run, arg) => (await call({ objectId }, String(run), arg, true))?.value }
    },

    mayMoveOn: async () => (await callInDocument(String(mayMoveOn)))?.value !== false,

    async settle() {
      await callInDocument(String(nextTask))
      // Chromium holds a call back while the main frame is between documents.
      await callInDocument(String(nextTask))
    },
  }
}

export const unlessCutShort = unless(CUT_SHORT)

function unless(expected: RegExp) {
  return (error: unknown): undefined => {
    if (!expected.test(messageOf(error))) throw error
  }
}

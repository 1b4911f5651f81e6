import { CodedError, randomId, within } from '@workbench/common'
import type { CDPSession, ElementHandle, Frame } from 'playwright-core'
import { ignore } from '../ignore.ts'
import type { Tab } from '../tabs/tab.ts'
import { outlineOf } from './in-page/outline.ts'
import { createReader, type Reader } from './in-page/reader.ts'
import { createSemantics } from './in-page/semantics.ts'
import { createSight } from './in-page/sight.ts'
import { textOf } from './in-page/text.ts'

/** A frame of another site has its own process, which a script may keep busy for good. */
const FRAME_ANSWER_MS = 3000
const MAX_REMEMBERED = 1000
/** An isolated world shares the page's DOM, but the page's scripts can neither see nor alter it. */
const WORLD = 'workbench'
const PARTS = Object.entries({ createSight, createSemantics, textOf, outlineOf })
const READER = `globalThis.reader = (${createReader})(globalThis, {${PARTS.map(([name, source]) => `${name}: ${source}`)}})`

/** Where a frame is. Its document changes with each navigation. */
interface Place {
  cdp: CDPSession
  frameId: string
}

/** A document of a tab, with its `Reader`. */
export interface Doc extends Place {
  contextId: number
}

interface TabState {
  /** Each document's refs have a prefix of their own, so that a stale ref finds nothing. */
  byPrefix: Map<string, Place>
  prefixes: number
  /** The frames that run in other processes. */
  remote: Map<Frame, Place>
}

const states = new WeakMap<Tab, TabState>()

function stateOf(tab: Tab): TabState {
  const state = states.get(tab) ?? { byPrefix: new Map(), prefixes: 0, remote: new Map() }
  states.set(tab, state)
  return state
}

async function enter({ cdp, frameId }: Place): Promise<Doc> {
  const world = await cdp.send('Page.createIsolatedWorld', { frameId, worldName: WORLD })
  return { cdp, frameId, contextId: world.executionContextId }
}

async function placeOf(cdp: CDPSession): Promise<Place> {
  return { cdp, frameId: (await cdp.send('Target.getTargetInfo')).targetInfo.targetId }
}

async function callReader(doc: Doc, method: keyof Reader, args: object[], options: object = {}) {
  // Elements' ids become globals too, so the reader is looked for among the world's own.
  const reader = `(Object.hasOwn(globalThis, 'reader') ? reader : ${method === 'begin' ? READER : 'undefined'})`
  const { result, exceptionDetails } = await doc.cdp.send('Runtime.callFunctionOn', {
    functionDeclaration: `(...args) => ${reader}?.${method}(...args)`,
    executionContextId: doc.contextId,
    arguments: args,
    objectGroup: WORLD,
    ...options,
  })
  if (!exceptionDetails) return result
  throw new Error(`The page could not be read: ${exceptionDetails.exception?.description}`)
}

/** Calls a method of the document's reader that takes and gives plain data. */
export async function ask<Method extends 'begin' | 'read' | 'slice' | 'shows'>(
  doc: Doc,
  method: Method,
  ...args: Parameters<Reader[Method]>
): Promise<ReturnType<Reader[Method]> | undefined> {
  const values = args.map((value) => ({ value }))
  return (await callReader(doc, method, values, { returnByValue: true })).value
}

/** Lets the page free the elements that the debugger was given. */
export const release = ({ cdp }: Place) =>
  void cdp.send('Runtime.releaseObjectGroup', { objectGroup: WORLD }).catch(ignore)

interface Host {
  value: { shadowRoot?: { value: { backendNodeId: number } } | null }
}

async function findClosedRoots(doc: Doc) {
  const serializationOptions = {
    serialization: 'deep',
    additionalParameters: { includeShadowTree: 'all', maxNodeDepth: 0 },
  }
  async function add(backendNodeId: number) {
    const where = { backendNodeId, executionContextId: doc.contextId, objectGroup: WORLD }
    const { object } = await doc.cdp.send('DOM.resolveNode', where)
    await callReader(doc, 'addRoot', [{ objectId: object.objectId }])
  }
  while (true) {
    const { deepSerializedValue } = await callReader(doc, 'nextHosts', [], { serializationOptions })
    const hosts: Host[] = deepSerializedValue?.value ?? []
    if (hosts.length === 0) return
    await Promise.all(
      hosts.map(({ value }) => value.shadowRoot && add(value.shadowRoot.value.backendNodeId)),
    )
  }
}

/** Readies a document to be read as it is now. */
export async function prepare(tab: Tab, doc: Doc): Promise<void> {
  const state = stateOf(tab)
  const offered = state.prefixes === 0 ? '' : `f${state.prefixes}`
  const reserved = ++state.prefixes
  const prefix = (await ask(doc, 'begin', offered)) ?? offered
  if (prefix !== offered && state.prefixes === reserved) state.prefixes--
  state.byPrefix.delete(prefix)
  state.byPrefix.set(prefix, doc)
  const [oldest = ''] = state.byPrefix.keys()
  if (state.byPrefix.size > MAX_REMEMBERED) state.byPrefix.delete(oldest)
  await findClosedRoots(doc)
}

export const topDocument = async (tab: Tab) => enter(await placeOf(await tab.cdp))

async function remotePlace(tab: Tab, frameId: string): Promise<Place | undefined> {
  const { remote } = stateOf(tab)
  const find = () => [...remote.values()].find((place) => place.frameId === frameId)
  async function attach(frame: Frame) {
    // This fails for a frame in its parent's process.
    const cdp = await tab.page.context().newCDPSession(frame)
    cdp.on('close', () => remote.delete(frame))
    remote.set(frame, await placeOf(cdp))
  }
  if (find()) return find()
  const unknown = tab.page.frames().filter((frame) => frame.parentFrame() && !remote.has(frame))
  await Promise.allSettled(unknown.map(attach))
  return find()
}

/** The documents of the frames at those parts of what was read. One that has gone is left out. */
export async function frameDocuments(tab: Tab, parent: Doc, parts: number[]) {
  const entering = new Map<number, Promise<Doc | undefined>>()
  for (const part of parts) {
    const { objectId } = await callReader(parent, 'frameAt', [{ value: part }])
    const { frameId, contentDocument } = (await parent.cdp.send('DOM.describeNode', { objectId }))
      .node
    if (!frameId) continue
    const place = contentDocument ? { ...parent, frameId } : await remotePlace(tab, frameId)
    if (!place) continue
    const doc = contentDocument ? enter(place) : within(FRAME_ANSWER_MS, enter(place))
    entering.set(part, doc.catch(ignore))
  }
  return entering
}

/** Fails at once, since a ref that has gone cannot come back. */
export async function findRef(tab: Tab, ref: string): Promise<{ doc: Doc; objectId: string }> {
  const place = stateOf(tab).byPrefix.get(ref.replace(/e\d+$/, ''))
  const doc = place && (await enter(place).catch(ignore))
  const found = doc && (await callReader(doc, 'elementOf', [{ value: ref }]).catch(ignore))
  if (doc && found?.objectId) return { doc, objectId: found.objectId }
  throw new CodedError(
    'INVALID_ARGS',
    `No element on the page has the ref ${ref}. Call browser_snapshot for the current refs.`,
  )
}

/** Playwright takes no element from the debugger, so it passes through a global with a random name. */
export async function handleOf(tab: Tab, ref: string): Promise<ElementHandle> {
  const { doc, objectId } = await findRef(tab, ref)
  const { cdp } = doc
  const name = randomId('element')
  const { backendNodeId } = (await cdp.send('DOM.describeNode', { objectId })).node
  const { object } = await cdp.send('DOM.resolveNode', { backendNodeId, objectGroup: WORLD })
  const functionDeclaration = `function () { globalThis.${name} = this }`
  await cdp.send('Runtime.callFunctionOn', { objectId: object.objectId, functionDeclaration })
  release(doc)

  async function takeFrom(frame: Frame) {
    const taking = `{ const element = globalThis.${name}; delete globalThis.${name}; element }`
    const element = (await frame.evaluateHandle(taking)).asElement()
    if (!element) throw new Error('The element is in another frame.')
    return element
  }
  const isTop = doc.frameId === (await placeOf(await tab.cdp)).frameId
  if (isTop) return takeFrom(tab.page.mainFrame())
  return Promise.any(tab.page.frames().map(takeFrom))
}

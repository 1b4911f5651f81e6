import { EventEmitter, once } from 'node:events'
import { CodedError, randomId } from '@workbench/common'
import type { FileChooser, JSHandle } from 'playwright-core'
import { ignore } from '../ignore.ts'
import type { Tab } from '../tabs/tab.ts'
import { addChunk, type Gathering } from './in-page/files.ts'

/** One agent's uploads that are under way, and the file chooser that a page of its has opened. */
export interface Uploads {
  /** False if no upload was waiting for it. */
  onChooser(opened: FileChooser): boolean
  takeChooser(tab: Tab): FileChooser | undefined
  /** Gives nothing if `signal` aborts first. */
  nextChooser(tab: Tab, signal: AbortSignal): Promise<FileChooser | undefined>
  begin(gathering: JSHandle<Gathering>): string
  get(id: string): JSHandle<Gathering>
  /** Adds `data`, which is base64, to the file at `index`. */
  write(id: string, index: number, data: string): Promise<void>
  end(id: string): void
}

const gone = () =>
  new CodedError('TOOL_FAILED', 'The page closed or navigated during the upload. See browser_tabs.')

export function createUploads(): Uploads {
  const events = new EventEmitter<{ chooser: [] }>()
  const underWay = new Map<string, JSHandle<Gathering>>()
  let chooser: FileChooser | undefined

  function takeChooser({ page }: Tab) {
    const taken = chooser?.page() === page ? chooser : undefined
    chooser = undefined
    return taken
  }

  function get(id: string) {
    const gathering = underWay.get(id)
    if (!gathering) throw gone()
    return gathering
  }

  return {
    takeChooser,
    get,
    onChooser(opened) {
      chooser?.element().dispose().catch(ignore)
      chooser = opened
      return events.emit('chooser')
    },
    async nextChooser(tab, signal) {
      chooser = undefined
      await once(events, 'chooser', { signal }).catch(ignore)
      return takeChooser(tab)
    },
    begin(gathering) {
      const id = randomId('upload')
      underWay.set(id, gathering)
      return id
    },
    async write(id, index, data) {
      await get(id)
        .evaluate(addChunk, { index, data })
        .catch(() => Promise.reject(gone()))
    },
    end(id) {
      underWay.get(id)?.dispose().catch(ignore)
      underWay.delete(id)
    },
  }
}

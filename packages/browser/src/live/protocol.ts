// The portal bundles this file, so it imports nothing.

export const LIVE_PATH = '/api/browser/live'
/** Connect with `new WebSocket(url, [LIVE_PROTOCOL, ticket])`. */
export const LIVE_PROTOCOL = 'workbench.live'
/** The view of the tabs that agents work in. A private context has an id of its own. */
export const AGENT_VIEW = 'agent'

/** The size of every page in CSS pixels, which is the unit of `x` and `y`. */
export const VIEWPORT = { width: 1280, height: 800 } as const
export const MAX_TEXT_LENGTH = 10_000
/** The most options of a drop-down list that are sent. */
export const MAX_OPTIONS = 5000
export const MAX_MESSAGE_BYTES = 64 * 1024

/** Close codes, besides 1001 when the server stops and 1009 for a message that is too large. */
export const LIVE_CLOSE = {
  invalidMessage: 4400,
  signedOut: 4401,
  /** The login is over, or the browser has closed. */
  viewEnded: 4410,
  /** More input than the page can take, or a newer viewer took this one's place. */
  overLimit: 4429,
} as const

export type Controller = 'person' | 'agent'

/** A dialog that a page has opened. The page is stopped until it is answered. */
export interface PageDialog {
  id: number
  kind: 'alert' | 'confirm' | 'prompt' | 'beforeunload'
  message: string
  /** What a prompt's field starts with. */
  defaultValue: string
}

export interface LiveTab {
  id: number
  url: string
  title: string
  popup: boolean
  closable: boolean
  /** The name of the agent that has it. */
  agent?: string
}

/** The types of `<input>` that open a picker. */
export const PICKER_FIELDS = ['date', 'datetime-local', 'month', 'week', 'time', 'color'] as const

export interface PickerOption {
  label: string
  group?: string
  disabled: boolean
}

/** A drop-down list or a field's picker that the person has opened. The picture does not show it. */
export type Picker = { id: number; label: string } & (
  | { kind: 'select'; options: PickerOption[]; selected: number; leftOut: number }
  | { kind: (typeof PICKER_FIELDS)[number]; value: string; min: string; max: string; step: string }
)

/** The server's text messages, as JSON. Each binary message is a JPEG of the viewport, at any scale. */
export type LiveEvent =
  | { type: 'page'; url: string; title: string; popup: boolean }
  /** `pinned` says that the viewer chose the tab, so the view does not follow the agents. */
  | { type: 'tabs'; tabs: LiveTab[]; shown: number; pinned: boolean }
  | { type: 'picker'; picker?: Picker }
  /** Input other than `show` counts only while this says `person`, as it always does for a private context. */
  | { type: 'control'; by: Controller }
  /** The dialog that waits for the person, if any. Meanwhile, the page takes no input. */
  | { type: 'dialog'; dialog?: PageDialog }
  /** A private window closes in `leftMs`. It is a duration, since the viewer's clock may be wrong. */
  | { type: 'expiry'; leftMs: number; canExtend: boolean }
  /** For the person to read: a blocked address, or how an agent answered a dialog. */
  | { type: 'notice'; message: string }

/** The viewer's messages, as JSON. */
export type LiveInput =
  | {
      type: 'mouse'
      action: 'move' | 'down' | 'up'
      x: number
      y: number
      /** `left` when absent. */
      button?: 'left' | 'middle' | 'right'
      /** `MouseEvent.detail`, up to 3: 2 makes a double click. */
      clickCount?: number
    }
  | { type: 'wheel'; x: number; y: number; deltaX: number; deltaY: number }
  /** `key` is `KeyboardEvent.key`. Shift, Control, Alt and Meta go down and up like any key. */
  | { type: 'key'; action: 'down' | 'up'; key: string }
  /** A paste, or what an input method composed. */
  | { type: 'text'; text: string }
  /** What an input method is still composing. The next `compose` or `text` replaces it. */
  | { type: 'compose'; text: string }
  /** `text` is for a prompt. */
  | { type: 'answer'; id: number; accept: boolean; text?: string }
  /** Asks for more time in a private window. */
  | { type: 'extend' }
  /** `value` is an option's index, or a field's value. Without it, the picker only closes. */
  | { type: 'pick'; id: number; value?: string }
  /** Shows a tab to this viewer. With no `id`, the view follows the agents again. */
  | { type: 'show'; id?: number }
  | { type: 'close'; id: number }
  /** `url` is as the person typed it. */
  | { type: 'navigate'; url: string }
  | { type: 'back' }
  | { type: 'forward' }
  | { type: 'reload' }

import type { SavedFile } from '@workbench/plugin-sdk'
import type { pressKey, scroll, select, type } from '../agent/acting.ts'
import type { evaluate } from '../agent/evaluate.ts'
import type { manageTabs, navigate } from '../agent/moving.ts'
import type { click, drag, hover } from '../agent/pointing.ts'
import type { readText, snapshot, waitFor } from '../agent/reading.ts'
import type { screenshotOf } from '../agent/screenshot.ts'
import type { attach } from '../agent/uploading.ts'
import type { describeNow } from '../tabs/tab.ts'

type Action = (...args: never[]) => unknown
type ResultOf<Done extends Action> = Awaited<ReturnType<Done>>
type Noted<Done extends Action> = ResultOf<Done> & { downloads?: SavedFile[]; notes?: string[] }
/** The active tab is described, unless the command left none open. */
type OnTab<Done extends Action> = Partial<ResultOf<typeof describeNow>> & Noted<Done>

/** What each command gives. */
export interface Results {
  navigate: OnTab<typeof navigate>
  snapshot: OnTab<typeof snapshot>
  read_text: OnTab<typeof readText>
  screenshot: OnTab<typeof screenshotOf>
  click: OnTab<typeof click>
  hover: OnTab<typeof hover>
  drag: OnTab<typeof drag>
  upload: OnTab<typeof attach>
  type: OnTab<typeof type>
  select: OnTab<typeof select>
  key: OnTab<typeof pressKey>
  scroll: OnTab<typeof scroll>
  wait_for: OnTab<typeof waitFor>
  evaluate: OnTab<typeof evaluate>
  tabs: Noted<typeof manageTabs>
  close: { closed: boolean }
}

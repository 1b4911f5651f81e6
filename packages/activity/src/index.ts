export { type Action, describeAction } from './actions.ts'
export { exportCsv } from './csv.ts'
export {
  type Actor,
  type Call,
  type Change,
  type Entry,
  type Facts,
  MAX_NAME_LENGTH,
} from './entry.ts'
export { createIds, ENTRY_ID, idFloor, LATEST_TIME, timeOfId } from './ids.ts'
export { memoryActivityStore } from './memory.ts'
export { MAX_PAGE, readChoices, readPage } from './reading.ts'
export { createRecorder, type Recorder, type RecorderOptions } from './recorder.ts'
export { type RetentionOptions, startPruning } from './retention.ts'
export type { ActivityStore, Filter, FilterValues, Tally } from './store.ts'
export { type AgentDetails, agentSubject, type PersonDetails, personSubject } from './subjects.ts'
export { tally } from './tally.ts'

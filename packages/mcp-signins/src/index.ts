export { type Challenge, parseChallenge } from './challenge.ts'
export { fileStore } from './file-store.ts'
export { type ProbeOptions, type ProbeResult, probe } from './probe.ts'
export type { AuthMethod, SignInRecord, StoredSignIn, Terms } from './record.ts'
export { clientMetadataDocument } from './registration.ts'
export { createSignIns } from './sign-ins.ts'
export type { Progress } from './store.ts'
export {
  type Attempt,
  type Exchange,
  memoryStore,
  type RecordsStoreOptions,
  recordsStore,
  type SignInStore,
  type Table,
} from './store.ts'
export type { App, AppHome, SignIns, SignInsOptions, StartOptions, Status } from './types.ts'

export { limitedTo, unlessAborted, within } from './abort.ts'
export { type Cache, type CacheOptions, type ChangeFeed, createCache } from './cache.ts'
export type { Actor, Emit } from './changes.ts'
export { monotonicNow } from './clock.ts'
export { type ClosablePage, closeContext, closePage } from './close-page.ts'
export { type CsrfPlace, loadCsrfToken } from './csrf-token.ts'
export {
  CodedError,
  codeOf,
  type ErrorCode,
  type ErrorCodeList,
  isCodedError,
  isRecord,
  messageOf,
} from './errors.ts'
export { withMarkedNumbers } from './exact-fetch.ts'
export { ExactNumber } from './exact-number.ts'
export { type Form, type FormField, type PageForms, readForms } from './forms.ts'
export { collectGarbage } from './garbage.ts'
export {
  canonicalJson,
  hasExactNumber,
  markNumbers,
  parseJson,
  reviveNumbers,
  stringifyJson,
  tryParseJson,
  unmarkNumbers,
} from './json.ts'
export { type Lease, type Leases, memoryLeases, withLease } from './leases.ts'
export { whyNotLoaded } from './load-failure.ts'
export { coverOfLength, createMask, MASKED_WARNING, type Mask, type MaskOptions } from './mask.ts'
export { createPacer } from './pacer.ts'
export { createKeyedQueue, createQueue, type KeyedQueue, type Queue } from './queue.ts'
export { createRateLimit, type RateLimit, type RateLimitOptions } from './rate-limit.ts'
export { readAtMost } from './read.ts'
export { memoryRecords, type RecordOptions, type Records } from './records.ts'
export { credentialParts, isPlainText, secretsIn } from './secrets.ts'
export { shellLine } from './shell.ts'
export { spellings } from './spellings.ts'
export {
  createThreadPool,
  type ThreadFailure,
  type ThreadJob,
  type ThreadPool,
  type ThreadPoolOptions,
  withTimeLimit,
} from './threads.ts'
export { hashToken, randomId, randomToken } from './tokens.ts'
export type { Clock, Fetch, Logger } from './types.ts'

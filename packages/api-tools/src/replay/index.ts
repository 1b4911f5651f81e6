// For programs that write the extension. They find values and judge replies as a call will.
export { isOverride } from '../http/overrides.ts'
export { wordsOf } from '../read/names.ts'
export type * from './format.ts'
export { expectationOf } from './outcome.ts'
export { errorIn, formWith, type SiteReply, siteReply, textAt } from './reply.ts'

export { browseArgs, DiffPosition, id, isRoot, pushArg, refArg, text } from './args.ts'
export { type Hint, withHints } from './hints.ts'
export { type LogFormat, readLog } from './log.ts'
export { definePaging, FULL_PAGE, type PagingOptions } from './paging.ts'

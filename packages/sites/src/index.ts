export { isSite, type SiteSpec } from './spec.ts'
export type * from './views.ts'

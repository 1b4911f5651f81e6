export type { SitesOptions } from './options.ts'
export { createSites, type Sites } from './sites.ts'
export { isSite, type SiteSpec, toolOptionsOf } from './spec.ts'
export type * from './views.ts'

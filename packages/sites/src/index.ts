export { createSites, type Sites, type SitesOptions } from './sites.ts'
export { isSite, type SiteSpec } from './spec.ts'
export type * from './views.ts'

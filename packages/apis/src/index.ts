export { type Apis, createApis } from './apis.ts'
export type { ExportedApi } from './export.ts'
export { borrow, LENDABLE, limitsOf, useLoan, withoutNames } from './lending.ts'
export { readAddress } from './locate/address.ts'
export { titleOf } from './locate/places.ts'
export { searchDocsOf } from './search-docs.ts'
export { serversOf } from './settings/base-url.ts'
export { readDescriptionFile } from './settings/fetch-description.ts'
export { summaryOf } from './show.ts'
export { type ApiSpec, isApi } from './spec.ts'
export type {
  ApiSettings,
  ApiView,
  OperationChanges,
  OperationView,
  UpdateReport,
} from './views.ts'

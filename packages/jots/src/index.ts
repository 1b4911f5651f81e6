export type { Change, JotRequest } from './change.ts'
export {
  createJots,
  type JotChange,
  type Jots,
  type JotsOptions,
  type Permit,
  type Upload,
} from './jots.ts'
export { jotsPlugin } from './plugin.ts'
export {
  createVisits,
  type Pass,
  type ServedFile,
  type Visits,
  type VisitsOptions,
} from './visits.ts'

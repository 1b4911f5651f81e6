export {
  type DraftOptions,
  documentOf,
  draftTools,
  editTool,
  readHar,
  toolsIn,
} from './learn/index.ts'
export type { Site } from './pages/site.ts'
export { siteTools } from './pages/tools.ts'
export type {
  Drafted,
  Exchange,
  Header,
  LearnedArgument,
  LearnedTool,
  Recording,
  ToolEdit,
  Typed,
} from './recording.ts'

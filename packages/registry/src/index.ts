export type { ToolExports } from './collect-tools.ts'
export { pluginFiles } from './files.ts'
export { pluginFromValues } from './from-values.ts'
export { importPluginFile } from './load/import-file.ts'
export { type LoadOptions, loadPlugin, loadPlugins } from './load/load.ts'
export { formatProblem, type Loaded, type Logo, type Plugin, type Problem } from './plugin.ts'
export type { RegisteredTool } from './registered-tool.ts'
export {
  createRegistry,
  type Registry,
  type RegistrySources,
} from './registry.ts'
export {
  createSearchIndex,
  createSearchIndexAsync,
  nearNamesAsync,
  restoreSearchIndex,
  type SearchDoc,
  type SearchHit,
  type SearchIndex,
  type SearchOptions,
  searchAll,
  searchAllAsync,
} from './search/index.ts'
export { type WatchOptions, watchPlugins } from './watch.ts'

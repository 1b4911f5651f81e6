export { pluginFiles } from './files.ts'
export { pluginFromValues } from './from-values.ts'
export { loadPlugin, loadPlugins } from './load/load.ts'
export { importPluginFile } from './load/source-importer.ts'
export { formatProblem, type Loaded, type Logo, type Plugin, type Problem } from './plugin.ts'
export { type RegisteredTool, registerTool } from './registered-tool.ts'
export {
  createRegistry,
  type Registry,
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
export { watchPlugins } from './watch.ts'

import { realpath } from 'node:fs/promises'
import { resolve } from 'node:path'
import { createDeadline } from './deadline.ts'
import { createSourceImporter } from './source-importer.ts'

/**
 * Imports any file of a plugin, such as a test, with the compiler and the modules that the plugin
 * gets when it loads. There is no time limit, and nothing that the file does is contained.
 */
export async function importPluginFile(pluginDir: string, file: string): Promise<unknown> {
  const { createJiti } = await import('jiti')
  const dir = await realpath(pluginDir)
  const deadline = createDeadline(0)
  deadline.lift()
  return createSourceImporter(createJiti, dir, deadline).import(await realpath(resolve(dir, file)))
}

import { cpSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { defineConfig } from 'tsup'
import product from '../../package.json' with { type: 'json' }
import { pickLogos } from '../../packages/directory/src/pick-logos.ts'
import { copySandboxAssets } from '../../packages/sandbox/src/copy-assets.ts'
import { digestOfCode } from './build/converter-digest.ts'
import { buildPluginKit } from './build/plugin-kit.ts'
import { buildResultSchemas } from './build/result-schemas.ts'

const pluginsDir = '../../plugins'
const plugins = readdirSync(pluginsDir).filter((name) =>
  readdirSync(join(pluginsDir, name)).includes('manifest.ts'),
)
const apiConverter = '../../packages/apis/src/prepare/prepare-api.ts'
// The root package's dependencies are those that cannot be bundled. All else goes in.
const external = Object.keys(product.dependencies)

export default defineConfig(({ outDir = 'dist' }) => ({
  // Shipped plugins are entries of the same build, so they share the server's zod and SDK.
  entry: Object.fromEntries([
    ['workbench', 'src/main.ts'],
    ['plugin-test', 'src/authoring/test-process.ts'],
    // The registry starts this worker by its file name.
    ['trial-worker', '../../packages/registry/src/load/trial-worker.ts'],
    ['sandbox-worker', '../../packages/sandbox/src/sandbox-worker.ts'],
    ['document-reader', '../../packages/documents/src/document-reader.ts'],
    ['prepare-api', apiConverter],
    ['draft-tools', '../../packages/sites/src/record/draft-tools.ts'],
    ...plugins.flatMap((name) =>
      ['manifest', 'tools/index'].map((file) => [
        `plugins/${name}/${file}`,
        join(pluginsDir, name, `${file}.ts`),
      ]),
    ),
  ]),
  outDir,
  define: { API_CONVERTER_DIGEST: JSON.stringify(digestOfCode(apiConverter)) },
  format: 'esm',
  target: 'node20',
  clean: true,
  silent: true,
  // Less to parse and hold at every start. Names stay, so a stack trace can still be read.
  minifyWhitespace: true,
  minifySyntax: true,
  esbuildOptions(options) {
    options.lineLimit = 200
  },
  removeNodeProtocol: false,
  external: [...external, 'pg-native'],
  noExternal: [new RegExp(`^(?!(${[...external, 'pg-native'].join('|')})(/|$))`)],
  // Bundled CommonJS packages call require for Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
  async onSuccess() {
    copySandboxAssets(outDir)
    writeFileSync(join(outDir, 'plugin-kit.json'), JSON.stringify(buildPluginKit('../..')))
    cpSync('../../packages/documents/node_modules/pdfjs-dist/cmaps', join(outDir, 'cmaps'), {
      recursive: true,
    })
    writeFileSync(join(outDir, 'result-schemas.json'), JSON.stringify(buildResultSchemas('../..')))
    writeFileSync(join(outDir, 'directory-logos.json'), JSON.stringify(pickLogos()))
    for (const name of plugins) {
      for (const file of readdirSync(join(pluginsDir, name)).filter((f) => f.startsWith('logo.'))) {
        cpSync(join(pluginsDir, name, file), join(outDir, 'plugins', name, file))
      }
    }
  },
}))

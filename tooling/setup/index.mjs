// Takes a fresh clone to a built product in dist/. It may import nothing but Node itself.
// Arguments name the system programs to get as well, from those in programs.mjs.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { bundledLicences } from './licences.mjs'
import { getPrograms } from './programs.mjs'
import { root, run } from './run.mjs'

const [major, minor] = process.versions.node.split('.').map(Number)
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`workbench needs Node 20.19 or later, and this is ${process.version}.`)
  process.exit(1)
}

const { packageManager } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))
// npm hands its own flags down, and these would leave the build without its tools.
const inherited = /^(NODE_ENV|npm_config_(global|location|prefix|omit|production|dry_run))$/i
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name))),
  TURBO_TELEMETRY_DISABLED: '1',
  TURBO_NO_UPDATE_NOTIFIER: '1',
}

function pnpm(...args) {
  if (run('npx', ['--yes', '--prefer-offline', packageManager, ...args], env)) return
  console.error(`Set-up failed at: pnpm ${args.join(' ')}`)
  process.exit(1)
}

pnpm(
  'install',
  '--frozen-lockfile',
  // The root's `prepare` is this script.
  '--ignore-scripts',
  '--config.confirmModulesPurge=false',
  '--config.updateNotifier=false',
  '--loglevel=error',
)
// turbo restores a cached build over what is there, so clear that first.
for (const dir of ['dist', 'apps/server/dist', 'apps/portal/dist'])
  rmSync(join(root, dir), { recursive: true, force: true })
pnpm('exec', 'turbo', 'run', 'build', '--filter=./apps/*')
cpSync(join(root, 'apps/server/dist'), join(root, 'dist'), { recursive: true })
cpSync(join(root, 'apps/portal/dist'), join(root, 'dist/portal'), { recursive: true })
writeFileSync(join(root, 'dist/THIRD-PARTY-LICENSES.txt'), bundledLicences())

getPrograms(process.argv.slice(2))

import { execFileSync } from 'node:child_process'
import { mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'

export const scratch = mkdtempSync(join(tmpdir(), 'workbench-install-'))

/** What is committed, as a stranger would get it. */
export const clone = join(scratch, 'clone')
execFileSync('git', ['clone', '--quiet', '.', clone])

/** Without what the surrounding `npm run` added, such as this checkout's programs on PATH. */
export const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_|VITEST|NODE_(ENV|PATH))/.test(name)),
  ),
  PATH: process.env.PATH.split(delimiter)
    .filter((dir) => !dir.includes('node_modules'))
    .join(delimiter),
}

export const npm = (cwd, ...args) =>
  execFileSync('npm', args, { cwd, env, stdio: 'pipe', encoding: 'utf8' })

/** Installs into an empty project, and returns the path of the `workbench` command. */
export function installLocally(source) {
  const project = mkdtempSync(join(scratch, 'project-'))
  npm(project, 'init', '--yes')
  npm(project, 'install', source)
  return join(project, 'node_modules/.bin/workbench')
}

/** Runs an npm command that installs globally, into a prefix of its own. */
export function installGlobally(cwd, ...args) {
  const prefix = mkdtempSync(join(scratch, 'prefix-'))
  execFileSync('npm', args, { cwd, env: { ...env, npm_config_prefix: prefix }, stdio: 'pipe' })
  return join(prefix, 'bin/workbench')
}

import { basename, dirname, resolve } from 'node:path'
import type { AuthConfig } from '@workbench/plugin-sdk'
import { Argument, Command, Option } from 'commander'
import { loadSettings } from '../config/settings.ts'

const MODES: AuthConfig['type'][] = ['oauth2', 'apikey', 'cookie', 'none']

const directory = () => new Argument('[dir]', "the plugin's directory").default('.')

// Each action imports what it needs, so that the other commands start quickly.
export function pluginCommand() {
  const command = new Command('plugin').description('Work on a plugin')
  command
    .command('new')
    .description('Write a working plugin, with a test')
    .argument('<dir>', 'a new or empty directory, which gives the plugin its name')
    .addOption(
      new Option('--auth <mode>', 'how people sign in').choices(MODES).makeOptionMandatory(),
    )
    .showHelpAfterError()
    .action(create)
  command
    .command('export')
    .description('Write an added website or API as a plugin, to edit or to share')
    .argument('<name>', 'the website or API')
    .argument('<dir>', 'a new or empty directory, which gives the plugin its name')
    .option('--user <email>', "whose own integrations count too, if not the first admin's")
    .action(async (name: string, dir: string, { user }: { user?: string }) => {
      const { exportPlugin } = await import('../authoring/export/command.ts')
      await exportPlugin(name, resolve(dir), user)
    })
  command
    .command('check')
    .description('Load a plugin as the server would, and report each problem by file and field')
    .addArgument(directory())
    .action(check)
  command
    .command('test')
    .description("Run a plugin's *.test.ts files with node:test")
    .addArgument(directory())
    .action(test)
  command
    .command('sync')
    .description(
      "Write the SDK's types to a plugin's .sdk/, and point its scripts at this workbench",
    )
    .addArgument(directory())
    .action(sync)
  return command
}

async function create(given: string, { auth }: { auth: AuthConfig['type'] }) {
  const dir = resolve(given)
  const { DATA_DIR, PLUGINS_DIR } = loadSettings()
  const { newPlugin } = await import('../authoring/new.ts')
  await newPlugin(dir, auth, DATA_DIR)
  const steps = [
    'In that directory, run: npm test',
    ...(dirname(dir) === PLUGINS_DIR ? [] : [`Move or link the directory into ${PLUGINS_DIR}`]),
    'Start the server, so that each save is live: workbench serve --watch',
    'Make it yours, as its README.md describes',
  ]
  console.log(`Made the plugin ${basename(dir)} in ${dir}\n\nNext:`)
  for (const [index, step] of steps.entries()) console.log(`  ${index + 1}. ${step}`)
}

async function check(dir: string) {
  const { formatProblem, loadPlugin } = await import('@workbench/registry')
  const { checkPlugin } = await import('../authoring/check.ts')
  const { problems, accepted } = await checkPlugin(await loadPlugin(dir))
  for (const problem of problems) console.error(formatProblem(problem))
  if (!accepted) {
    console.error('The check failed, since the server would leave something out.')
    process.exitCode = 1
    return
  }
  const { name, version } = accepted.integration
  const names = accepted.tools.map((tool) => tool.name)
  console.log(`${name} ${version} loads. Tools: ${names.join(', ') || 'none'}`)
}

async function test(dir: string) {
  const { runTests } = await import('../authoring/run-tests.ts')
  const failed = await runTests(resolve(dir))
  if (failed.length === 0) return
  console.error(`\nFailed: ${failed.join(', ')}`)
  process.exitCode = 1
}

async function sync(dir: string) {
  const { syncPlugin } = await import('../authoring/sync.ts')
  syncPlugin(resolve(dir))
  console.log(`Wrote ${resolve(dir, '.sdk')}`)
}

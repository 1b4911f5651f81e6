import { homedir, userInfo } from 'node:os'
import { CodedError } from '@workbench/common'
import { Command } from 'commander'
import { isSetting, loadSettings, publicUrlOf } from '../config/settings.ts'
import { requireKeyForPostgres } from '../config/store-keys.ts'
import { builtPath } from '../product.ts'
import { launchd } from '../user-service/launchd.ts'
import type { Manager } from '../user-service/manager.ts'
import { installService, type Outcome, uninstallService } from '../user-service/service.ts'
import { systemd } from '../user-service/systemd.ts'

/** These are not workbench's settings, but they decide which Chromium is found and which certificates are trusted. */
const ALSO_CARRIED = ['PATH', 'NODE_EXTRA_CA_CERTS']

export function serviceCommand() {
  const command = new Command('service').description('Keep workbench running across reboots')
  command
    .command('install')
    .description('Serve from this directory with these settings, under systemd or launchd')
    .action(install)
  command
    .command('uninstall')
    .description('Stop the service and remove it. The data stays')
    .action(uninstall)
  return command
}

async function install() {
  const manager = managerOfThisSystem()
  const settings = loadSettings()
  requireKeyForPostgres(settings)
  const carried = Object.entries(process.env).flatMap(([name, value]) =>
    value && (isSetting(name) || ALSO_CARRIED.includes(name)) ? [[name, value] as const] : [],
  )
  const env = Object.fromEntries(carried)
  const outcome = await installService(manager, {
    command: [process.execPath, builtPath('workbench.js'), 'serve'],
    workingDirectory: process.cwd(),
    env,
  })
  console.log(`Wrote ${manager.file}, which only you can read.`)
  console.log(`It carries these from your environment: ${Object.keys(env).sort().join(', ')}.`)
  console.log(`It reads any other settings from .env in ${process.cwd()}.`)
  report(outcome, 'start')
  console.log(`Its address is ${publicUrlOf(settings)}.`)
  console.log(`For a sign-in link: workbench login-link ${settings.OWNER_EMAIL}`)
  console.log(manager.advice.join('\n'))
}

async function uninstall() {
  const manager = managerOfThisSystem()
  const outcome = await uninstallService(manager)
  if (!outcome) return console.log(`Nothing to do: there is no ${manager.file}.`)
  console.log(`Removed ${manager.file}. Your data is untouched.`)
  report(outcome, 'stop')
}

function report({ kept, unfinished }: Outcome, verb: 'start' | 'stop') {
  if (kept) console.log(`The earlier file held an encryption key, so it is kept as ${kept}.`)
  if (!unfinished) return console.log(`The service manager has been told to ${verb} it.`)
  console.log(`The service manager did not ${verb} it: ${unfinished.reason}`)
  console.log(`To ${verb} it, run this in a login session of your own:`)
  for (const command of unfinished.commands) console.log(`  ${command}`)
}

function managerOfThisSystem(): Manager {
  const home = homedir()
  if (process.platform === 'darwin') return launchd({ home, uid: userInfo().uid })
  if (process.platform === 'linux')
    return systemd({ home, configHome: process.env.XDG_CONFIG_HOME })
  throw new CodedError(
    'INVALID_SERVICE',
    'A service needs systemd (Linux) or launchd (macOS). Have this system\'s own scheduler run "workbench serve".',
  )
}

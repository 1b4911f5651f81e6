import type { Actor } from '@workbench/common'
import type { Definition } from '@workbench/core'
import type { Effect } from '@workbench/plugin-sdk'
import { EFFECTS } from '@workbench/policy'
import { Argument, Command } from 'commander'
import { commandActor } from '../activity/actors.ts'
import type { Data } from '../data.ts'
import { withRemote } from '../remote/with-remote.ts'
import { correctEffect, managedServer, type ToolChangeDeps } from './correct-effect.ts'

interface Target extends ToolChangeDeps, Data {
  server: Definition
  actor: Actor
  /** The first admin, whose accounts and lists the command goes by. */
  adminId?: string
}

/** Runs a command on everyone's server of that name, or else on the first admin's own. */
const withServer = (name: string, work: (target: Target) => Promise<void>) =>
  withRemote(async (_remote, deps) => {
    const admin = (await deps.users.list()).find((it) => it.admin)
    const isShared = (await deps.editor.list()).some((it) => it.name === name.toLowerCase())
    const actor = commandActor(isShared ? undefined : admin)
    const server = await managedServer(deps, actor, name)
    await work({ ...deps, server, actor, adminId: admin?.id })
  })

const setEffect = (name: string, typed: string, choice: Effect | 'default') =>
  withServer(name, async (target) => {
    const effect = choice === 'default' ? undefined : choice
    const wanted = { tool: typed, effect, listedFor: target.adminId }
    const { tool, listed } = await correctEffect(target, target.actor, target.server, wanted)
    console.log(`${tool} counts as ${effect ?? 'the server says'}.`)
    if (effect && !listed) console.log('The server did not give its tools, so check that name.')
  })

/** Subcommands of `workbench server`. */
export const toolChangeCommands = (): Command[] => [
  new Command('effect')
    .description("Correct a tool's effect, by which agents are allowed or denied it")
    .argument('<name>', 'the server')
    .argument('<tool>')
    .addArgument(
      new Argument('<effect>', '"default" goes by the server again').choices([
        ...EFFECTS,
        'default',
      ]),
    )
    .action(setEffect),
]

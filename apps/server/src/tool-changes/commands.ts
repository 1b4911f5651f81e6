import { type Actor, CodedError } from '@workbench/common'
import type { Definition } from '@workbench/core'
import type { McpProvider } from '@workbench/mcp-client'
import type { Effect } from '@workbench/plugin-sdk'
import { EFFECTS } from '@workbench/policy'
import { Argument, Command } from 'commander'
import { commandActor } from '../activity/actors.ts'
import type { Data } from '../data.ts'
import { withRemote } from '../remote/with-remote.ts'
import { correctEffect, managedServer, type ToolChangeDeps, toolNamed } from './correct-effect.ts'
import { changeText } from './print.ts'

const SHOWN_MS = 24 * 3_600_000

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

/** What `server changes` last printed, so that `server accept` accepts nothing else. */
const printed = ({ store }: Target) =>
  store.records<{ id: string; tool: string }[]>('printed-changes')

/** A server that cannot be asked may still have changes that wait. */
async function listNow({ definitions, server, adminId: userId }: Target) {
  const provider = definitions.providerOf(server) as McpProvider
  if (userId) await provider.warm({ userId }).catch(() => {})
}

const showChanges = (name: string, typed?: string) =>
  withServer(name, async (target) => {
    const { server, toolChanges, adminId } = target
    const only = typed && toolNamed(server.name, typed)
    await listNow(target)
    const reader = { id: adminId, admin: true }
    const { changes, more, otherPeople } = await toolChanges.show(reader, server, only)
    const shown = changes.map(({ id, tool }) => ({ id, tool }))
    await printed(target).put(server.id, shown, { expiresAt: Date.now() + SHOWN_MS })

    for (const change of changes) console.log(`${changeText(change)}\n`)
    if (changes.length === 0) console.log(`No change to ${only ?? server.name} waits for you.`)
    else console.log(`To accept these, run: workbench server accept ${server.name} [tool]`)
    if (changes.some((it) => it.onlyNumbers)) {
      console.log('Add --any-numbers for a tool whose text holds a date or a counter.')
    }
    if (more > 0) console.log(`${more} more will show once these are accepted.`)
    if (otherPeople > 0) {
      console.log(
        `Changes also wait for other people (${otherPeople}). Any that you do not have show here once they choose "Show to admins" on the server's page.`,
      )
    }
  })

const acceptChanges = (name: string, typed: string | undefined, flags: { anyNumbers?: boolean }) =>
  withServer(name, async (target) => {
    const { server, toolChanges, actor, adminId } = target
    const only = typed && toolNamed(server.name, typed)
    const all = (await printed(target).get(server.id)) ?? []
    const shown = all.filter(({ tool }) => !only || tool === only)
    const look = `run: workbench server changes ${server.name}`
    if (shown.length === 0) {
      const message = `No change to ${only ?? server.name} has been shown, so none was accepted. First ${look}`
      throw new CodedError('INVALID_REQUEST', message)
    }

    const ids = shown.map(({ id }) => id)
    const accepted = await toolChanges.accept(actor, server, { ...flags, ids, readerId: adminId })
    await printed(target).update(server.id, () => all.filter(({ id }) => !ids.includes(id)))
    for (const { tool, what } of accepted) console.log(`Accepted ${tool}: ${what}.`)
    const outdated = shown.filter(({ id }) => !accepted.some((it) => it.id === id))
    if (outdated.length === 0) return
    const tools = outdated.map(({ tool }) => tool).join(', ')
    const message = `Not accepted, since they are no longer as they were shown: ${tools}. To see what waits now, ${look}`
    throw new CodedError('INTEGRATION_CHANGED', message)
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

  new Command('changes')
    .description("Show the changes to a server's tools that wait to be accepted")
    .argument('<name>', 'the server')
    .argument('[tool]', 'only this one')
    .action(showChanges),

  new Command('accept')
    .description('Accept the changes that "server changes" last showed')
    .argument('<name>', 'the server')
    .argument('[tool]', 'only this one')
    .option('--any-numbers', 'also accept later texts that differ only in their numbers')
    .action(acceptChanges),
]

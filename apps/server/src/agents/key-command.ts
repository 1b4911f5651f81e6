import { checkToolNames, type Policy } from '@workbench/policy'
import { Command, InvalidArgumentError } from 'commander'
import { z } from 'zod'
import { commandActor } from '../activity/actors.ts'
import { printTable, showTime, withData } from '../cli/support.ts'
import type { Settings } from '../config/settings.ts'
import { loadRegistry } from '../plugins.ts'
import { withRemote } from '../remote/with-remote.ts'
import { addPolicyFlags, flagsOf, type PolicyFlags, policyOf } from './policy-flags.ts'

const HOUR_MS = 3_600_000
const DAY_MS = 24 * HOUR_MS
const UNIT_MS: Record<string, number> = { h: HOUR_MS, d: DAY_MS, w: 7 * DAY_MS }

function timeOf(text: string): number {
  const [, amount, unit = ''] = /^(\d+) *([a-z])$/.exec(text.toLowerCase()) ?? []
  const unitMs = UNIT_MS[unit]
  if (unitMs) return Date.now() + Number(amount) * unitMs
  if (z.iso.date().safeParse(text).success) return Date.parse(text) + DAY_MS - 1
  throw new InvalidArgumentError(
    'Give a date such as 2030-01-31, or a time from now: 12h, 30d or 8w.',
  )
}

/** Reads `--expires`. */
export function parseExpiry(text: string): number {
  const time = timeOf(text.trim())
  if (time <= Date.now()) throw new InvalidArgumentError('That time has passed.')
  return time
}

interface CreateOptions extends PolicyFlags {
  name?: string
  expires?: number
}

/** Only a running server knows the tools of a remote server, or its own. Those get a warning. */
async function checkAgainstPlugins(policy: Policy, settings: Settings) {
  const registry = await loadRegistry(settings)
  const namesOf = (integration: string) => registry.tools(integration).map(({ name }) => name)
  for (const { integration, tool } of checkToolNames(policy, namesOf)) {
    console.error(
      `Check the spelling of ${integration}/${tool}: no plugin lists the tools of ${integration}.`,
    )
  }
}

/** A warning only, since the plugin or the server may be added later. */
const checkIntegrations = (names: string[], email: string) =>
  withRemote(async ({ servers }, { users }) => {
    const visible = await servers.list((await users.byEmail(email)).id)
    for (const name of names) {
      if (servers.isReserved(name) || visible.some((server) => server.name === name)) continue
      console.error(`Check the spelling of ${name}: no plugin or remote server has that name.`)
    }
  })

export function keyCommand() {
  const command = new Command('key').description('Manage the API keys that agents use')

  const create = command
    .command('create <email>')
    .description('Make a key and print it, this once')
    .option('--name <name>', 'what the key is for')
    .option(
      '--expires <when>',
      'a date such as 2030-01-31 (through that day, UTC), or 12h, 30d or 8w',
      parseExpiry,
    )
  addPolicyFlags(create).action(async (email: string, options: CreateOptions) => {
    const { name, expires, ...flags } = options
    const policy = policyOf(flags)
    if (policy.integrations) await checkIntegrations(policy.integrations, email)
    await withData(async (data, settings) => {
      const owner = await data.users.byEmail(email)
      if (policy.tools) await checkAgainstPlugins(policy, settings)
      const wanted = { userId: owner.id, name, policy, expiresAt: expires }
      const { secret } = await data.keys.create(wanted, commandActor(owner))
      console.log(secret)
    })
  })

  command
    .command('list [email]')
    .description("List one person's keys, or everyone's")
    .action((email?: string) =>
      withData(async ({ users, keys }) => {
        const owner = email === undefined ? undefined : await users.byEmail(email)
        const emails = new Map((await users.list()).map((user) => [user.id, user.email]))
        const rows = (await keys.list(owner?.id)).map((key) => [
          key.id,
          emails.get(key.userId) ?? '',
          key.name,
          `${key.hint}…`,
          showTime(key.lastUsedAt),
          showTime(key.expiresAt),
          flagsOf(key.policy) || 'full',
        ])
        printTable(['ID', 'USER', 'NAME', 'KEY', 'LAST USED', 'EXPIRES', 'ACCESS'], rows)
      }),
    )

  command
    .command('revoke <id>')
    .description('End a key, given its id or the key itself')
    .action((idOrKey: string) =>
      withData(async (data) => {
        const { id, userId } = await data.keys.find(idOrKey)
        await data.keys.revoke(id, userId, commandActor(await data.users.byId(userId)))
        console.log(`Revoked ${id}.`)
      }),
    )
  return command
}

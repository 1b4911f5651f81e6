import { isAbsolute, resolve } from 'node:path'
import { CodedError, randomId } from '@workbench/common'
import { type Mount, parseAllowedHost, type Runner } from '@workbench/confine'
import { type Actor, type Definition, requireAdmin, type StoredDefinition } from '@workbench/core'
import { z } from 'zod'

export const KIND = 'command'

const DAY_SECONDS = 86_400
const VARIABLE = /^[A-Za-z_]\w{0,99}$/
const SHELL_OPERATOR = /^(\|\|?|&&?|;|[12]?>>?|<|2>&1)$/

const text = z
  .string()
  .max(32_768)
  .refine((it) => !it.includes('\0'), 'It holds a NUL character')
const listOf = <Item extends z.ZodType>(item: Item, max: number) =>
  z.array(item).max(max).optional()

/** What the form for a local server holds. In a change, what is left out stays as it is. */
const Settings = z.strictObject({
  command: text.optional(),
  args: listOf(text, 200),
  env: z.record(z.string(), text).optional(),
  /** Blank means the server's private home. */
  cwd: text.optional(),
  secrets: listOf(
    z.strictObject({
      name: z.string(),
      hosts: listOf(text, 20),
      mayBeSetting: z.boolean().optional(),
    }),
    20,
  ),
  mounts: listOf(z.strictObject({ path: text, writable: z.boolean().optional() }), 50),
  allowHosts: listOf(text, 100),
  unconfined: z.boolean().optional(),
  perPerson: z.boolean().optional(),
  idleSeconds: z.int().min(1).max(DAY_SECONDS).nullish(),
})
export type CommandSettings = z.infer<typeof Settings>

export interface SecretSpec {
  name: string
  hosts: string[]
  /** An import could not tell whether it is a key, so it is masked only if its value looks like one. */
  mayBeSetting?: true
}

/** What a local server's definition holds. The values of its secrets are each person's connection. */
export interface CommandSpec {
  command: string
  args: string[]
  env: Record<string, string>
  cwd?: string
  secrets: SecretSpec[]
  mounts: Mount[]
  allowHosts: string[]
  unconfined: boolean
  /** One process serves all of a person's agents. */
  perPerson: boolean
  idleSeconds?: number
  /** Names its private homes. Unlike the definition's id, it outlasts a change of command. */
  home: string
}

export type LocalServer = Definition<CommandSpec>

export const isLocal = <T extends StoredDefinition>(
  definition: T,
): definition is T & StoredDefinition<CommandSpec> => definition.kind === KIND

/** All that decides who can read a secret. When it changes, people enter theirs again. */
export const addressOf = ({
  command,
  args,
  env,
  cwd,
  secrets,
  allowHosts,
  unconfined,
}: CommandSpec) => JSON.stringify([command, args, env, cwd, secrets, allowHosts, unconfined])

const invalid = (message: string) => new CodedError('INVALID_SERVER', message)

export async function parseSpec(
  runner: Pick<Runner, 'whyNotConfined' | 'checkMount'>,
  input: unknown,
  actor: Actor,
  before?: CommandSpec,
): Promise<CommandSpec> {
  requireAdmin(actor, 'add or change a local server, since it runs a command on this machine')
  const { data, error } = Settings.safeParse(input)
  if (error) throw invalid(z.prettifyError(error))
  const given = { ...before, ...Object.fromEntries(definedEntries(data)) } as CommandSettings
  const spec: CommandSpec = {
    command: given.command?.trim() ?? '',
    args: given.args ?? [],
    env: given.env ?? {},
    cwd: given.cwd?.trim() ? absolute(given.cwd, 'working directory') : undefined,
    secrets: secretsOf(given.secrets ?? [], before?.secrets),
    mounts: mountsOf(given.mounts ?? [], before?.mounts),
    allowHosts: [...new Set(given.allowHosts?.map(parseAllowedHost))],
    unconfined: given.unconfined ?? false,
    perPerson: given.perPerson ?? false,
    idleSeconds: given.idleSeconds ?? undefined,
    home: before?.home ?? randomId('home'),
  }
  checkCommand(spec)
  checkVariables(spec)
  return spec.unconfined ? spec : { ...spec, mounts: await confinedMounts(runner, spec) }
}

const definedEntries = (fields: object) =>
  Object.entries(fields).filter(([, value]) => value !== undefined)

function absolute(path: string, what: string): string {
  if (isAbsolute(path.trim())) return resolve(path.trim())
  throw invalid(`Give the ${what} ${JSON.stringify(path.slice(0, 200))} as a full path.`)
}

/** A name that is given twice has the hosts of both. One that is tied to a host is surely a key. */
function secretsOf(
  given: NonNullable<CommandSettings['secrets']>,
  before: SecretSpec[] = [],
): SecretSpec[] {
  const hostsOf = new Map<string, string[]>()
  for (const { name, hosts = [] } of given) {
    hostsOf.set(name, [...(hostsOf.get(name) ?? []), ...hosts.map(parseAllowedHost)])
  }
  return [...hostsOf].map(([name, hosts]) => {
    if (hosts.includes('*')) throw invalid(`Tie ${name} to the hosts that need it, and not to "*".`)
    const said = [...given, ...before].find((it) => it.name === name && 'mayBeSetting' in it)
    const mayBeSetting = hosts.length === 0 && said?.mayBeSetting
    return { name, hosts: [...new Set(hosts)], ...(mayBeSetting && { mayBeSetting }) }
  })
}

/** A mount that stays keeps its real path, so that an unrelated change does not accept a new link. */
function mountsOf(given: NonNullable<CommandSettings['mounts']>, before: Mount[] = []): Mount[] {
  const writable = new Map<string, boolean>()
  for (const mount of given) {
    const path = absolute(mount.path, 'mount')
    writable.set(path, writable.get(path) || mount.writable === true)
  }
  return [...writable].map(([path, writable]) => ({
    ...before.find((it) => it.path === path),
    path,
    writable,
  }))
}

function checkCommand({ command, args }: CommandSpec) {
  if (!command) throw invalid('Give the command that starts the server, such as npx.')
  if (/^[a-z]+:\/\//i.test(command)) {
    throw invalid('That is an address, and not a command. Add it as a remote server.')
  }
  // A program's path may hold a space, but the name of one on PATH does not.
  if (/^[^/\\]*\s/.test(command)) {
    throw invalid('The command is one program, and no shell reads it. Give each argument apart.')
  }
  if (/^\w+=/.test(command)) {
    throw invalid('The command begins with a variable. Give that as an environment variable.')
  }
  const operator = args.find((it) => SHELL_OPERATOR.test(it))
  if (operator) throw invalid(`No shell reads the command, so "${operator}" would do nothing.`)
}

function checkVariables({ env, secrets }: CommandSpec) {
  const names = [...Object.keys(env), ...secrets.map(({ name }) => name)]
  if (names.length > 100) throw invalid('A server has at most 100 variables and secrets.')
  // It is not quoted, since a value may have been typed in place of the name.
  if (!names.every((name) => VARIABLE.test(name))) {
    throw invalid(
      'The name of a variable or a secret is letters, digits and underscores, such as API_KEY. A secret takes no value here: each person enters their own.',
    )
  }
  const both = secrets.find(({ name }) => Object.hasOwn(env, name))
  if (both) throw invalid(`${both.name} is both a variable and a secret. Keep one of them.`)
}

/** Rejects if there is no sandbox here, or if it cannot show one of the mounts. */
async function confinedMounts(runner: Parameters<typeof parseSpec>[0], { mounts }: CommandSpec) {
  const reason = await runner.whyNotConfined()
  if (reason) {
    throw invalid(
      `Servers cannot be confined here. ${reason} Or add this one unconfined (--unconfined), with access to all that workbench can reach.`,
    )
  }
  return Promise.all(mounts.map((mount) => runner.checkMount(mount)))
}

import { parseArgs } from 'node:util'
import { failed } from '../errors.ts'
import type { Environment } from '../types.ts'
import type { Registries } from './registries.ts'

/** How to fetch the package that a command names, and run it afterwards. */
export interface Recipe {
  /** The packages, for people to read. */
  label: string
  /** Everything in the command that decides what is installed. */
  identity: unknown
  /** Local files and directories that the fetch reads. */
  reads: string[]
  steps(context: FetchContext): Promise<Step[]>
  /** The directory of the installed programs, and the name of the one to run. */
  locate(directory: string): Promise<{ bin: string; name: string }>
  /** The program's own arguments. */
  args: string[]
}

export interface FetchContext {
  /** Where to install. */
  directory: string
  /** The operator's. */
  environment: Environment
  registries: Registries
  /** The path of a program, if it is installed. */
  find(name: string): Promise<string | undefined>
}

export interface Step {
  command: string
  args: string[]
  env: Record<string, string>
  /** Files to put in its home, which is new for each step. */
  files: Record<string, string>
  /** Other programs that it may run. */
  runs: string[]
  /** Whether the operator's registry credentials work in it. */
  signedIn: boolean
}

/** A launcher's options, by long name, each with its short name after a `|`. */
export interface OptionTable {
  /** Options that do not matter once the package is kept. */
  ignored: string[]
  passed: string[]
  /** Those among the above that take a value. */
  valued: string[]
}

export interface Parsed {
  options: { name: string; value: string | undefined }[]
  /** The first argument that is not an option. */
  first: string | undefined
  rest: string[]
}

/** Reads a launcher's own options, which end at the first other argument. */
export function parseLauncher(launcher: string, args: string[], table: OptionTable): Parsed {
  const known = [...table.ignored, ...table.passed].map((entry) => {
    const [name = '', short] = entry.split('|')
    const type = table.valued.includes(name) ? ('string' as const) : ('boolean' as const)
    return [
      name,
      { type, ...(short && { short }), isPassed: table.passed.includes(entry) },
    ] as const
  })
  const config = Object.fromEntries(known)
  const options: Parsed['options'] = []
  for (const token of parseArgs({ args, options: config, strict: false, tokens: true }).tokens) {
    if (token.kind === 'positional')
      return { options, first: token.value, rest: args.slice(token.index + 1) }
    if (token.kind !== 'option') continue
    // It might take a value, so the package's name could not be told from that value.
    if (!Object.hasOwn(config, token.name)) {
      throw failed(
        `workbench does not know the option ${token.rawName} of ${launcher}. Leave it out, or install the package and give its program as the command.`,
      )
    }
    if (config[token.name]?.isPassed) options.push({ name: token.name, value: token.value })
  }
  return { options, first: undefined, rest: [] }
}

export const asFlags = (options: Parsed['options']) =>
  options.map(({ name, value }) => (value === undefined ? `--${name}` : `--${name}=${value}`))

/** The path in a package's name or an index's address, if it is a local one. */
export const localPathOf = (text: string) => /^(?:file:(?:\/\/)?)?(\/.*)/.exec(text)?.[1] ?? []

/** Whether it names a working copy, which changes, and so is run as it stands and not kept. */
export const isWorkingCopy = (spec: string) =>
  /^(file:)?\./.test(spec) ||
  (localPathOf(spec).length > 0 && !/\.(tgz|tar\.gz|whl|zip)$/.test(spec))

/** The variables with matching names. One that refers to a secret is left out. */
export function variablesLike(pattern: RegExp, environment: Environment): Record<string, string> {
  return Object.fromEntries(
    Object.entries(environment).flatMap(([name, value]) =>
      pattern.test(name) && value && !value.includes('${') ? [[name, value]] : [],
    ),
  )
}

import { win32 } from 'node:path'
import { split } from 'shlex'
import { unfit } from '../errors.ts'
import type { Machine } from '../machine.ts'
import type { LocalEntry } from './entry.ts'

/** A quote that is not closed runs to the end, so that no part of the line is searched twice. */
const QUOTED = /"(?:[^"\\]|\\.)*(?:"|\\?$)|'[^']*(?:'|$)/gs
/** Pipes, lists, redirections, substitutions and patterns. A lone `&` or `?` may be part of a URL. */
const OPERATOR = /[|;<>`*\n]|&&|&(\s|$)|\$\(/
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s
const PACKAGE_RUNNERS = /^(npx|bunx|pnpx|uvx|pipx)$/

/** A command's name without its directory, or the ending that Windows gives it. */
export const programOf = (command: string) =>
  win32
    .basename(command)
    .toLowerCase()
    .replace(/\.(exe|cmd|bat)$/, '')

/** The place among a shell's arguments of the script that it runs, or -1. */
export function scriptAt({ command, args }: LocalEntry): number {
  if (!/^(ba|z|da|k|fi)?sh$/.test(programOf(command))) return -1
  const flag = args.findIndex((arg) => /^-[a-z]*c$/.test(arg))
  return flag < 0 ? -1 : flag + 1
}

/** The place among the arguments of the package that `npx`, `uvx` or the like runs, or -1. */
export function packageAt({ command, args }: LocalEntry): number {
  const program = programOf(command)
  const hasVerb = /^(npm exec|pnpm dlx|yarn dlx|bun x|pipx run)$/.test(`${program} ${args[0]}`)
  if (!hasVerb && !PACKAGE_RUNNERS.test(program)) return -1
  const takesValue = /^(-p|--package|--from|--with|--python|--registry|--index-url|--env-file)$/
  return args.findIndex(
    (arg, at) =>
      at >= Number(hasVerb) && !arg.startsWith('-') && !takesValue.test(args[at - 1] ?? ''),
  )
}

/** The words of a line, or nothing if only a shell could run it. */
function wordsOf(line: string): string[] | undefined {
  if (OPERATOR.test(line.replace(QUOTED, '')) || /`|\$\(/.test(line)) return undefined
  try {
    // In a line from Windows, a backslash parts directories and escapes nothing.
    return split(/\b[A-Za-z]:\\/.test(line) ? line.replaceAll('\\', '\\\\') : line)
  } catch {
    throw unfit('Its command has a quote that is not closed.')
  }
}

/** Whether a command with a space in it is one path, such as `/Applications/My App/server`. */
function isOnePath({ command, args }: LocalEntry, machine?: Machine) {
  if (!win32.isAbsolute(command)) return false
  if (machine?.kindOf(command)) return true
  if (machine?.kindOf(command.split(/\s/)[0] ?? '') === 'file' || / [-/]/.test(command))
    return false
  return args.length > 0 || /\.(exe|cmd|bat)$/i.test(command) || !/\.\w{1,4}$/.test(command)
}

/** The words that a wrapper would run: `cmd /c …`, `env …`, or `sh -c` with a plain line. */
function wrappedBy(entry: LocalEntry): string[] | undefined {
  const program = programOf(entry.command)
  const [first = '', ...rest] = entry.args
  if (program === 'cmd' && /^\/[ck]$/i.test(first)) {
    if (rest.length === 1) return wordsOf(rest[0] ?? '')
    return rest.some((word) => /^(&&?|\|\|?|[<>])$/.test(word)) ? undefined : rest
  }
  if (program === 'env' && !first.startsWith('-')) return entry.args
  const isPlainShell = scriptAt(entry) === 1 && first === '-c' && rest.length === 1
  return isPlainShell ? wordsOf((rest[0] ?? '').replace(/^exec /, '')) : undefined
}

/** As in a shell, leading `NAME=value` words set variables. */
function withWords(entry: LocalEntry, words: string[]): LocalEntry {
  const at = words.findIndex((word) => !ASSIGNMENT.test(word))
  const [command, ...args] = at < 0 ? [] : words.slice(at)
  if (!command) throw unfit('Its command names no program.')
  const assigned = words.slice(0, at).map((word) => ASSIGNMENT.exec(word)?.slice(1) ?? [])
  return { ...entry, command, args, env: { ...entry.env, ...Object.fromEntries(assigned) } }
}

/** The program that an entry runs in the end, with one argument in each word. */
export function unwrap(given: LocalEntry, machine?: Machine): LocalEntry {
  let entry = given
  if (/\s/.test(entry.command) && !isOnePath(entry, machine)) {
    const words = wordsOf(entry.command)
    if (!words) {
      throw unfit('Its command needs a shell. Put the line in a script, and name that script.')
    }
    entry = withWords(entry, [...words, ...entry.args])
  }
  // Two wrappers are the most that people write, as in `env A=1 sh -c …`.
  for (let depth = 0; depth < 2; depth++) {
    const words = wrappedBy(entry)
    if (words) entry = withWords(entry, words)
  }
  return entry
}

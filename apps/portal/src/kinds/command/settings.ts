import type { FormValues } from '../../ui/form.tsx'
import type { LocalServer } from './server.ts'

const linesOf = (text = '') => text.split(/\r?\n/).flatMap((line) => line.trim() || [])

/** READMEs print a command as one line. A full path may hold a space, so that is not split. */
function wordsOf(command = ''): string[] {
  if (!/^[^/\\]*\s/.test(command.trim())) return [command]
  const words = command.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'))
}

function variableOf(line: string) {
  const [, name, value] = /^(?:export\s+)?([^=\s]+)\s*=\s*(.*)$/.exec(line) ?? []
  if (name === undefined) throw new Error('Write each variable as NAME=value.')
  return [name, value?.replace(/^(["'])(.*)\1$/, '$2')]
}

/** A stored server as the form's text. */
export function textsOf({ settings, secrets, mounts, allowHosts }: LocalServer) {
  const { args = [], env = {} } = settings ?? {}
  const lines = {
    args,
    env: Object.entries(env).map(([name, value]) => `${name}=${value}`),
    secrets: secrets.map(({ name, hosts }) => name + (hosts.length > 0 ? `@${hosts}` : '')),
    mounts: mounts.map(({ path, writable }) => path + (writable ? ':rw' : '')),
    allowHosts,
  }
  return Object.fromEntries(Object.entries(lines).map(([name, it]) => [name, it.join('\n')]))
}

export function settingsOf(values: FormValues) {
  const [command, ...leading] = wordsOf(values.command)
  // Lines cannot hold an empty argument or a line break, so a field that was not edited is left out.
  const stored: FormValues = JSON.parse(values.stored ?? '{}')
  const isKept = (name: string) => stored[name] === values[name]?.replaceAll('\r\n', '\n')
  return {
    command,
    args:
      isKept('args') && leading.length === 0 ? undefined : [...leading, ...linesOf(values.args)],
    env: isKept('env') ? undefined : Object.fromEntries(linesOf(values.env).map(variableOf)),
    secrets: linesOf(values.secrets).map((line) => {
      const [name, ...hosts] = line.split(/\s*[@,]\s*/)
      return { name, hosts }
    }),
    mounts: linesOf(values.mounts).map((line) => ({
      path: line.replace(/:r[ow]$/i, ''),
      writable: /:rw$/i.test(line),
    })),
    allowHosts: linesOf(values.allowHosts?.replaceAll(',', '\n')),
    cwd: values.cwd,
    idleSeconds: values.idleSeconds ? Number(values.idleSeconds) : null,
    perPerson: Boolean(values.perPerson),
    unconfined: Boolean(values.unconfined),
  }
}

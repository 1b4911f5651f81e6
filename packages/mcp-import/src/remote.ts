import { isManagedHeader, keysInUrl } from '@workbench/remote-mcp'
import { isSetting } from './keys.ts'
import type { RemoteEntry } from './read/entry.ts'
import { type Variables, variablesAmong, withOwnEnv } from './variables.ts'

/** The settings of the kind `mcp`, and whether they hold a key. Throws if a variable has no value. */
export function remoteSettings(entry: RemoteEntry, variables: Variables) {
  const sent = entry.headers.filter(([name]) => !isManagedHeader(name))
  const { clientId = '', clientSecret = '' } = entry.app ?? {}
  const texts = [entry.url, clientId, clientSecret, ...sent.map(([, value]) => value)].map((text) =>
    withOwnEnv(text, entry.env),
  )
  const [url = '', id, secret, ...values] = variables.expand(...texts)
  const headers = sent.map(([name], at) => [name, values[at]?.trim() ?? ''] as const)

  const holdsKey =
    variablesAmong(texts.flatMap((text) => variables.parse(text))).length > 0 ||
    Boolean(secret) ||
    headers.some(([name, value]) => !isSetting(name, value)) ||
    (URL.canParse(url) && keysInUrl(url).length > 0)
  const settings = {
    url,
    headers: headers.map(([name, value]) => `${name}: ${value}`),
    app: id ? { clientId: id, clientSecret: secret || undefined } : undefined,
  }
  return { settings, holdsKey }
}

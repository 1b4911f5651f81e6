import { type Env, readEnvFile } from './env-file.ts'
import { invalidSettings } from './fields.ts'
import { parseSettings, publicUrlOf } from './settings.ts'

const ADDRESS = /^(SERVER_PUBLIC_URL|PORT)$/
const PROXY = /^(HTTPS?_PROXY|NO_PROXY|EGRESS_TRUST_PROXY)$/i

/**
 * What `workbench stdio` needs. It runs in other programs' environments, where a name such as HOST may
 * mean something else, so it checks no other setting.
 */
export function loadBridgeSettings(given = '/mcp') {
  const isPath = given.startsWith('/')
  const isNeeded = (name: string) =>
    name === 'WORKBENCH_API_KEY' || PROXY.test(name) || (isPath && ADDRESS.test(name))
  // A client may start it in an untrusted project. So that project's .env is ignored when the key
  // comes from the environment, and otherwise cannot refer to the environment's variables.
  const sources = process.env.WORKBENCH_API_KEY?.trim()
    ? [process.env]
    : [
        readEnvFile('.env', {
          isWanted: (name) => isNeeded(name) && !process.env[name],
          environment: {},
        }),
        process.env,
      ]
  const needed = (env: Env) =>
    Object.fromEntries(Object.entries(env).filter(([name]) => isNeeded(name)))
  const settings = parseSettings(...sources.map(needed))

  return {
    key: parseApiKey(settings.env.WORKBENCH_API_KEY),
    url: parseEndpoint(isPath ? publicUrlOf(settings) + given : given),
    proxy: settings.outboundProxy,
  }
}

function parseApiKey(key: string | undefined): string {
  if (key && /^[\w.-]+$/.test(key)) return key
  const problem = key ? 'Expected the key alone, with no quotes or spaces' : 'Not set'
  throw invalidSettings(
    `WORKBENCH_API_KEY: ${problem}. Make a key with "workbench key create <email>", and put it in the "env" of the client's configuration.`,
  )
}

function parseEndpoint(text: string): URL {
  const url = URL.parse(text)
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw invalidSettings(
      '--url: Expected an address such as http://localhost:4747/mcp, or a path such as /mcp/<name>.',
    )
  }
  url.pathname = url.pathname.replace(/\/+$/, '') || '/mcp'
  return url
}

import { apiKeyHeaders, splitValues } from '@workbench/auth-apikey'
import { parseInstance } from '@workbench/auth-oauth'
import { CodedError, messageOf } from '@workbench/common'
import type { Connection } from '@workbench/core'
import { createHostList, credentialFetch } from '@workbench/egress'
import type { PersonalToken } from '@workbench/plugin-sdk'
import { type DestinationOptions, destinationsOf, type Network } from '../destinations.ts'
import type { ModeCredential } from '../mode.ts'
import { instancesVariable, type OAuthApps, type OAuthIntegration } from './apps.ts'
import { hostsOf } from './hosts.ts'

export const PERSONAL_TOKEN = 'personal-token'

type Config = Record<string, string>

const BEARER = { headerName: 'authorization', prefix: 'Bearer' }
const HOST_TEMPLATE = /^\{(?<key>[\w.-]+)\}(?<domain>\..+)$/

const invalid = (path: string, message: string) =>
  new CodedError('INVALID_VALUES', message, { details: { issues: [{ path, message }] } })

/** Connections to an OAuth integration that are made by pasting a token. */
export function createPersonalTokens(
  apps: OAuthApps,
  network: Network,
  options: DestinationOptions,
) {
  function readInstance(integration: OAuthIntegration, typed: string): string {
    let origin: string
    try {
      origin = parseInstance(typed)
    } catch (error) {
      throw invalid('instance', messageOf(error))
    }
    const url = new URL(origin)
    const isSafe = url.protocol === 'https:' || createHostList([]).allowsPlainHttp(url)
    if (isSafe || apps.instances(integration)?.includes(origin)) return origin
    throw invalid(
      'instance',
      `The token would travel unencrypted. Use https, or have an admin add the address to ${instancesVariable(integration.name)}.`,
    )
  }

  return {
    fromValues(integration: OAuthIntegration, values: unknown) {
      const { personalToken: form, instance } = integration.auth
      if (!form) return undefined
      const asked = instance ? [{ key: 'instance', label: instance.label, optional: true }] : []
      const { secret, config } = splitValues({ fields: [...form.fields, ...asked] }, values)
      if (instance) config.instance = readInstance(integration, config.instance ?? instance.default)
      return {
        kind: PERSONAL_TOKEN,
        // Copied from a header, a token comes with its scheme, which is added again when sent.
        secret: form.headerName ? secret : secret.replace(/^Bearer +/i, ''),
        config: { ...config, ...readHostLabels(form, config), authMethod: 'token' },
      }
    },

    open(
      integration: OAuthIntegration,
      connection: Connection,
      token: string,
    ): ModeCredential | undefined {
      const { config } = connection
      const { auth } = integration
      const form = auth.personalToken
      if (!form) return undefined
      const instance = auth.instance && config.instance
      const hosts = { listed: hostsOf(auth, instance), extra: extraHosts(form, config) }
      const place = form.headerName || form.basicUserField ? form : BEARER
      const headers = apiKeyHeaders({ auth: place, secret: token, config })
      const isUserChosen = instance && !apps.instances(integration)?.includes(instance)
      return {
        http: credentialFetch({
          ...destinationsOf(integration, connection, hosts, network, options),
          ...(isUserChosen && { fetch: network.publicOnly }),
          headers: () => headers,
        }),
        getToken: async () => token,
        config,
        isFixed: true,
        secrets: () => [token, ...Object.values(headers).map((it) => it.replace(/^\w+ +/, ''))],
      }
    },
  }
}

function extraHosts({ allowedHosts = [] }: PersonalToken, config: Config): string[] {
  return allowedHosts.flatMap((entry) => {
    const { key, domain } = HOST_TEMPLATE.exec(entry)?.groups ?? {}
    if (!key) return [entry]
    return config[key] ? [config[key] + domain] : []
  })
}

/** For `{site}.example.com`, people type `acme`, `acme.example.com` or a page's whole address. */
function readHostLabels({ allowedHosts = [], fields }: PersonalToken, config: Config): Config {
  const labels: Config = {}
  for (const entry of allowedHosts) {
    const { key = '', domain = '' } = HOST_TEMPLATE.exec(entry)?.groups ?? {}
    const typed = config[key]?.toLowerCase()
    if (!typed) continue
    const host = typed.replace(/^https?:\/\/|[/?#].*$/g, '')
    const label = host.endsWith(domain.toLowerCase()) ? host.slice(0, -domain.length) : host
    if (!/^[a-z\d][a-z\d-]{0,62}$/.test(label)) {
      const name = fields.find((field) => field.key === key)?.label
      throw invalid(key, `${name} must be a name such as acme, or acme${domain}.`)
    }
    labels[key] = label
  }
  return labels
}

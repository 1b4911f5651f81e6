import { readEnvFile } from '../../config/env-file.ts'
import { isSetting, publicUrlOf, type Settings } from '../../config/settings.ts'
import { type Finding, note, ok } from './finding.ts'

const LOOPBACK = ['localhost', '127.0.0.1', '::1', '[::1]']

export function checkSettings(settings: Settings): Finding[] {
  const url = new URL(publicUrlOf(settings))
  const unknown = Object.keys(readEnvFile('.env')).filter(
    (name) => !isSetting(name) && name !== 'WORKBENCH_API_KEY',
  )
  const warnings = [
    unknown.length > 0 &&
      `.env sets ${unknown.join(', ')}, which is no setting. Check the spelling.`,
    !LOOPBACK.includes(settings.HOST) &&
      !settings.SERVER_PUBLIC_URL &&
      'The server will answer only as localhost. For any other name, set SERVER_PUBLIC_URL.',
    url.protocol === 'http:' &&
      !LOOPBACK.includes(url.hostname) &&
      'SERVER_PUBLIC_URL is plain http, so keys travel in the clear. Put a TLS proxy in front.',
    url.protocol === 'https:' &&
      !settings.TRUST_PROXY &&
      'Rate limits will see all callers as one. Set TRUST_PROXY to the number of proxies in front.',
    settings.EGRESS_TRUST_PROXY &&
      !settings.outboundProxy &&
      'EGRESS_TRUST_PROXY does nothing without a proxy. Set HTTPS_PROXY, or unset it.',
  ]
  const notes = warnings.filter((warning) => typeof warning === 'string').map(note)
  return [ok(`Valid. The address is ${url.origin}.`), ...notes]
}

import { isIP } from 'node:net'
import type { ApiView } from '@workbench/apis'

/** Words that any API's title or host may have, and that would only lengthen each tool's name. */
const COMMON =
  /\b(apis?|rest|restful|web|http|open ?api|swagger|graphql|mcp|server|www|the|v?\d+(\.\d+)*)\b/gi

/** `mcp.linear.app` gives "linear". */
export function labelOfHost({ hostname }: URL): string {
  if (isIP(hostname.replace(/[[\]]/g, ''))) return ''
  const [first = ''] = hostname.replace(COMMON, '').split('.').filter(Boolean)
  return first === 'localhost' ? '' : first
}

/** "GitHub v3 REST API" gives "GitHub". */
export function labelOfTitle(title: string): string {
  const words = title.replace(COMMON, ' ').match(/[\p{Script=Latin}\d]+/gu) ?? []
  return words.slice(0, 2).join(' ')
}

/** Empty if nothing names the service. A GraphQL schema has no title but its host. */
export const labelOfApi = ({ format, title, baseUrl }: ApiView): string =>
  (format !== 'graphql' && labelOfTitle(title)) || (baseUrl ? labelOfHost(new URL(baseUrl)) : '')

/** A first label that says nothing of which site it is. */
const ENTRANCE = /^(apps?|my|login|secure|portal|admin|dashboard)\.(?=.+\.)/
const PAGE_NAME =
  /\b(log ?[io]n|sign ?[io]n|home|welcome|forbidden|unauthori[sz]ed|denied|40[13])\b/i

/** Its host if that has a name, since a title names the page too: "Sign in - Wiki" and "start [Wiki]" give "Wiki". */
export function labelOfSite(url: string, title = ''): string {
  const host = new URL(url)
  host.hostname = host.hostname.replace(ENTRANCE, '')
  const parts = [/\[(.+)\]$/.exec(title)?.[1] ?? '', ...title.split(/: | [-–—|·•»] /)]
  const labels = parts.filter((part) => !PAGE_NAME.test(part)).map(labelOfTitle)
  return labelOfHost(host) || labels.find(Boolean) || 'site'
}

import type { McpOffer } from '@workbench/core'

const SCHEME = 'workbench://'
/** A longer URI fits no template, since it would be searched once for each. */
const MAX_MATCHED_LENGTH = 8000
const QUALIFIED = /^workbench:\/\/([\w-]+)\/(.*)$/s

/** An address that names the server too, for a URI or a template that alone would not. */
export const qualified = (server: string, uri: string) => `${SCHEME}${server}/${uri}`

export function parseQualified(address: string): { server: string; uri: string } | undefined {
  const [, server, uri] = QUALIFIED.exec(address) ?? []
  return server && uri ? { server, uri } : undefined
}

/** One server's resources and templates. */
interface Listed {
  server: string
  offer: Pick<McpOffer, 'resources' | 'resourceTemplates'>
}

/** Which servers offer which URIs. */
export interface Addresses {
  /** The servers that list this URI or template, or have a template that it fits. */
  ownersOf(uri: string): string[]
  /** The URI itself if it leads to this server and no other, and otherwise a qualified address. */
  addressOf(server: string, uri: string): string
  /** The same for a template, which stays as it is only if no other server offers what it gives. */
  templateAddressOf(server: string, template: string): string
}

interface Index {
  templates: unknown
  uris: string[]
  exact: Set<string>
  shapes: string[][]
}

/** By a server's list of resources, which is the same object until the server is listed again. */
const indexes = new WeakMap<object, Index>()

function indexOf({ resources, resourceTemplates }: Listed['offer']): Index {
  const known = indexes.get(resources)
  if (known?.templates === resourceTemplates) return known
  const templates = resourceTemplates.map((it) => String(it.uriTemplate))
  const uris = resources.map((it) => String(it.uri))
  const exact = new Set([...uris, ...templates])
  const index = { templates: resourceTemplates, uris, exact, shapes: templates.map(literalsOf) }
  indexes.set(resources, index)
  return index
}

export function createAddresses(listed: Listed[]): Addresses {
  const servers = listed.map(({ server, offer }) => ({ server, ...indexOf(offer) }))

  const ownersOf = (uri: string) =>
    servers
      .filter(({ exact, shapes }) => exact.has(uri) || shapes.some((shape) => fits(uri, shape)))
      .map(({ server }) => server)

  return {
    ownersOf,

    addressOf(server, uri) {
      const isOwn = !uri.startsWith(SCHEME) && ownersOf(uri).join() === server
      return isOwn ? uri : qualified(server, uri)
    },

    templateAddressOf(server, template) {
      const shape = literalsOf(template)
      const overlaps = ([start = '']: string[]) =>
        start.startsWith(shape[0] ?? '') || shape[0]?.startsWith(start)
      const isShared = servers.some(
        (other) =>
          other.server !== server &&
          (other.shapes.some(overlaps) || other.uris.some((uri) => fits(uri, shape))),
      )
      return isShared || overlaps([SCHEME]) ? qualified(server, template) : template
    },
  }
}

/** What an RFC 6570 template has around its expressions. */
const literalsOf = (template: string) => template.split(/\{[^{}]*\}/)

/** It uses no regular expression, which a template with many expressions would make very slow. */
function fits(uri: string, literals: string[]): boolean {
  const first = literals[0] ?? ''
  if (literals.length === 1) return uri === first
  if (uri.length > MAX_MATCHED_LENGTH || !uri.startsWith(first)) return false
  let from = first.length
  for (const literal of literals.slice(1, -1)) {
    const at = uri.indexOf(literal, from)
    if (at === -1) return false
    from = at + literal.length
  }
  return uri.slice(from).endsWith(literals.at(-1) ?? '')
}

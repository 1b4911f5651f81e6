import type { ConnectLinks } from '../connections/links.ts'
import type { Failure } from './outcome.ts'

/** Adds a link at which the user can connect. Without one, the failure still says what is wrong. */
export async function withLink(
  failure: Failure,
  links: Pick<ConnectLinks, 'create'>,
  ...target: Parameters<ConnectLinks['create']>
): Promise<Failure> {
  const link = await links.create(...target).catch(() => undefined)
  if (!link) return failure
  const message = `${failure.message} Ask the user to open ${link.url}, then call wait_for_connection.`
  return { ...failure, message, ...link }
}

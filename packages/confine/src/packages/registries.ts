import { unescape as percentDecode } from 'node:querystring'
import { parseAllowedHost } from '../allowed-host.ts'
import { placeholderFor, type TiedSecret } from '../placeholders.ts'

const ADDRESS =
  /\b(https?:\/\/)(?:([^\s/:@"']*)(?::([^\s/@"']*))?@)?([\w.-]+(?::\d+)?|\[[\da-f:]+\](?::\d+)?)/gi

/**
 * The registries that a fetch may reach, and their credentials. A package can run code even while
 * it is being downloaded, so a confined fetch holds only placeholders, which work only for reading.
 */
export interface Registries {
  hosts: string[]
  tied: TiedSecret[]
  /** Gives what to write in place of a credential for these hosts. */
  tie(value: string, hosts: string[]): string
  /** Allows each address in a setting, and gives the setting with its passwords tied. */
  admit(setting: string): string
}

export function createRegistries(confined: boolean): Registries {
  const hosts: string[] = []
  const tied: TiedSecret[] = []

  function tie(value: string, to: string[]): string {
    const placeholder = placeholderFor(value, `registry ${tied.length}`)
    tied.push({ name: "The registry's credential", value, placeholder, hosts: to, readOnly: true })
    return confined ? placeholder : value
  }

  const admit = (setting: string) =>
    setting.replace(ADDRESS, (all, scheme: string, user = '', password = '', authority: string) => {
      const host = parseAllowedHost(scheme + authority)
      hosts.push(host)
      // Some registries take the token as the user, with no password.
      const secret = password || user
      if (!secret) return all
      const stated = tie(percentDecode(secret), [host])
      return confined ? `${scheme}${password ? `${user}:` : ''}${stated}@${authority}` : all
    })

  return { hosts, tied, tie, admit }
}

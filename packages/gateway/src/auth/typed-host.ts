import type { ApiKeyField } from '@workbench/plugin-sdk'

/** What ends a host in a URL, or a user name before one. */
const DELIMITER = /[/\\?#@]/

/**
 * Whether a URL's host holds something that was typed into a connection's fields. A handler may put
 * a value anywhere in a URL, so each part of it is read as a host, in any spelling.
 */
export function isTypedHost(
  url: string | URL,
  fields: readonly ApiKeyField[],
  config: Record<string, string>,
): boolean {
  const hostname = URL.parse(String(url))?.hostname ?? ''
  return fields
    .filter(({ options }) => !options)
    .flatMap(({ key }) => config[key]?.split(DELIMITER) ?? [])
    .flatMap((part) => URL.parse(part)?.hostname || URL.parse(`http://${part}`)?.hostname || [])
    .some((typed) => (typed.includes('.') ? hostname : hostname.split('.')).includes(typed))
}

import { hashToken, isRecord } from '@workbench/common'

const sortKeys = (_key: string, value: unknown) =>
  isRecord(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value

/** Equal for equal JSON, whatever the order of its keys. */
export const fingerprintOf = (value: unknown) => hashToken(JSON.stringify(value, sortKeys))

import { memoryLeases, memoryRecords } from '@workbench/common'

export function memoryStore(now = Date.now) {
  const kinds = new Map()
  return {
    leases: memoryLeases({ now }),
    records(kind) {
      if (!kinds.has(kind)) kinds.set(kind, memoryRecords({ now }))
      return kinds.get(kind)
    },
  }
}

export const cookieOf = (domain, name, value = 'v') => ({
  name,
  value,
  domain,
  path: '/',
  expires: -1,
  httpOnly: false,
  secure: false,
  sameSite: 'Lax',
})

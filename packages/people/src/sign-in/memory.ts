import { type Clock, memoryLeases, memoryRecords, type Records } from '@workbench/common'
import type { PeopleStore } from './sign-in.ts'

export function memoryPeopleStore({ now }: { now?: Clock } = {}): PeopleStore {
  const kinds = new Map<string, Records<unknown>>()

  return {
    leases: memoryLeases({ now }),
    records<T>(kind: string) {
      const records = kinds.get(kind) ?? memoryRecords({ now })
      kinds.set(kind, records)
      return records as Records<T>
    },
  }
}

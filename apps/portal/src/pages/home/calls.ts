import { useQuery } from '@tanstack/react-query'
import { api, body } from '../../api/client.ts'

/** The name of the agent that last made a call, or null. Trying a tool in the portal is not one. */
export const useLastCaller = (pollMs?: number) =>
  useQuery({
    queryKey: ['last-caller'],
    refetchInterval: pollMs,
    async queryFn() {
      const { entries } = await body(api.activity.$get({ query: { kind: 'call' } }))
      return entries.find(({ door }) => door !== 'portal')?.agentName ?? null
    },
  })

const DAYS = 14

export interface Day {
  start: Date
  calls: number
  errors: number
}

/** The last two weeks, by the days of this browser's time zone. */
export const useDays = () =>
  useQuery({
    queryKey: ['activity-summary'],
    async queryFn(): Promise<Day[]> {
      const { tallies } = await body(api.activity.summary.$get())
      const days = Array.from({ length: DAYS }, (_, index) => {
        const start = new Date()
        start.setDate(start.getDate() - (DAYS - 1 - index))
        start.setHours(0, 0, 0, 0)
        return { start, calls: 0, errors: 0 }
      })
      for (const { at, calls, errors } of tallies) {
        const day = days.findLast(({ start }) => start.getTime() <= at)
        if (!day) continue
        day.calls += calls
        day.errors += errors
      }
      return days
    },
  })

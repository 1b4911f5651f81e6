import type { Entry } from '@workbench/store'
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client'

const SECONDS = [0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 10, 30, 60]

/** Users name remote servers and plugins name errors, so later values share one label. */
function firstValues(limit: number) {
  const seen = new Set<string>()
  return (value: string) => {
    if (seen.size < limit) seen.add(value)
    return seen.has(value) ? value : '(other)'
  }
}

/** This process's figures, in Prometheus's text format. No label names a person or an agent. */
export interface Metrics {
  observe(entry: Entry): void
  scrape(): Promise<{ contentType: string; text: string }>
}

export function createMetrics(queueStats: () => { waiting: number; dropped: number }): Metrics {
  const registry = new Registry()
  const registers = [registry]
  collectDefaultMetrics({ register: registry })
  const integrationLabel = firstValues(100)
  const outcomeLabel = firstValues(30)

  const calls = new Counter({
    name: 'workbench_calls_total',
    help: 'Calls that have ended.',
    labelNames: ['door', 'integration', 'outcome'],
    registers,
  })
  const durations = new Histogram({
    name: 'workbench_call_duration_seconds',
    help: 'How long calls took.',
    labelNames: ['door'],
    buckets: SECONDS,
    registers,
  })
  const changes = new Counter({
    name: 'workbench_changes_total',
    help: 'Changes made over HTTP.',
    labelNames: ['action'],
    registers,
  })
  const waiting = new Gauge({
    name: 'workbench_activity_waiting',
    help: 'Activity records that are not yet in the database.',
    registers,
  })
  const dropped = new Counter({
    name: 'workbench_activity_dropped_total',
    help: 'Activity records that were lost because the queue was full.',
    registers,
  })

  return {
    observe({ door, integration = '', outcome, action, durationMs = 0 }) {
      if (action) {
        changes.inc({ action })
        return
      }
      calls.inc({
        door,
        integration: integrationLabel(integration),
        outcome: outcome === 'ok' ? outcome : outcomeLabel(outcome),
      })
      durations.observe({ door }, durationMs / 1000)
    },

    async scrape() {
      const stats = queueStats()
      waiting.set(stats.waiting)
      dropped.reset()
      dropped.inc(stats.dropped)
      return { contentType: registry.contentType, text: await registry.metrics() }
    },
  }
}

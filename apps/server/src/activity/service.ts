import { createRecorder, type Entry, startPruning } from '@workbench/activity'
import type { Base } from '../services.ts'

const DAY_MS = 86_400_000

export function createActivity({ store: { activity: store }, settings, log }: Base) {
  const recorder = createRecorder({ store, log, onEntry })
  const pruning = startPruning({ store, log, keepMs: settings.ACTIVITY_RETENTION_DAYS * DAY_MS })
  // Loaded only when someone can read it.
  const metrics = settings.METRICS_TOKEN
    ? import('@workbench/activity/metrics').then((it) => it.createMetrics(recorder.stats))
    : undefined

  function onEntry(entry: Entry): void {
    if (settings.ACTIVITY_LOG) log.info({ ...entry }, 'Activity')
    metrics?.then(({ observe }) => observe(entry))
  }

  return {
    recordCall: recorder.recordCall,
    recordChange: recorder.recordChange,
    flush: recorder.flush,
    metrics,
    async close() {
      await pruning.stop()
      await recorder.close()
    },
  }
}

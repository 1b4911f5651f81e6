import { type Recorder, startPruning } from '@workbench/activity'
import type { Metrics } from '@workbench/activity/metrics'
import type { Logger } from '@workbench/common'
import type { Store } from '@workbench/store'
import type { Settings } from '../config/settings.ts'

const DAY_MS = 86_400_000

export interface Activity extends Pick<Recorder, 'recordCall' | 'flush' | 'close'> {
  /** Missing unless METRICS_TOKEN is set. */
  metrics?: Promise<Metrics>
}

interface Deps {
  store: Pick<Store, 'activity'>
  recorder: Recorder
  settings: Pick<Settings, 'ACTIVITY_RETENTION_DAYS' | 'ACTIVITY_LOG' | 'METRICS_TOKEN'>
  log: Logger
}

export function createActivity({
  store: { activity: store },
  recorder,
  settings,
  log,
}: Deps): Activity {
  const pruning = startPruning({ store, log, keepMs: settings.ACTIVITY_RETENTION_DAYS * DAY_MS })
  // Loaded only when someone can read it.
  const metrics = settings.METRICS_TOKEN
    ? import('@workbench/activity/metrics').then((it) => it.createMetrics(recorder.stats))
    : undefined

  recorder.listen((entry) => {
    if (settings.ACTIVITY_LOG) log.info({ ...entry }, 'Activity')
    metrics?.then(({ observe }) => observe(entry))
  })

  return {
    recordCall: recorder.recordCall,
    flush: recorder.flush,
    metrics,
    async close() {
      await pruning.stop()
      await recorder.close()
    },
  }
}

import { Check, LoaderCircle } from 'lucide-react'
import { Notice } from '../ui/notice.tsx'
import { Time } from '../ui/time.tsx'
import type { Reconnect } from './routes.ts'
import { REASONS } from './run-words.ts'

interface Props {
  steps: Reconnect['steps']
  run: Reconnect['latestRun']
}

export function LatestRun({ steps, run }: Props) {
  if (!run) return <p className="text-muted">It has not run yet.</p>
  const when = <Time at={run.startedAt} />
  if (run.outcome === 'failed') return <FailedRun steps={steps} run={run} />
  return run.outcome === 'running' ? (
    <p className="flex items-center gap-1.5 text-muted">
      <LoaderCircle className="motion-safe:animate-spin" /> Logging in now…
    </p>
  ) : (
    <p className="flex items-center gap-1.5">
      <Check className="text-good" /> <span>Logged in by itself {when}.</span>
    </p>
  )
}

function FailedRun({ steps, run }: Props & { run: NonNullable<Props['run']> }) {
  const { step, reason, message, startedAt } = run
  const failed = step && steps[step - 1]
  return (
    <Notice tone="warn" title={`The latest run failed${reason ? `: ${REASONS[reason]}` : ''}`}>
      <p>{message}</p>
      <dl className="mt-2 grid grid-cols-[auto_minmax(0,1fr)] items-baseline gap-x-4 gap-y-1 [&>dt]:text-muted">
        {failed && (
          <>
            <dt>Step</dt>
            <dd>
              {step} of {steps.length}: {failed}
            </dd>
          </>
        )}
        <dt>Reason</dt>
        <dd className="font-mono text-xs">{reason}</dd>
        <dt>When</dt>
        <dd>
          <Time at={startedAt} />
        </dd>
      </dl>
    </Notice>
  )
}

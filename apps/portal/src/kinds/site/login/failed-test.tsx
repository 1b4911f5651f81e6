import { LatestRun } from '../../../cookie/latest-run.tsx'
import { type AccountProps, useReconnect } from '../../../cookie/routes.ts'
import { Notice } from '../../../ui/notice.tsx'

interface Props extends AccountProps {
  failure: { reason?: string; message?: string }
}

/** The test's own message is worded for an agent, so the run's record is shown where there is one. */
export function FailedTest({ failure, ...props }: Props) {
  const { latestRun, steps = [] } = useReconnect(props).data ?? {}
  return (
    <>
      {failure.reason && latestRun?.reason === failure.reason ? (
        <LatestRun steps={steps} run={latestRun} />
      ) : (
        <Notice tone="warn" title="The test did not log in">
          {failure.message}
        </Notice>
      )}
      <p>
        Your session is kept, and what you typed is in your vault.{' '}
        {props.integration.canManage
          ? "On the site's page you can edit the steps or record the login again, and then test it."
          : "On the site's page you can test it again. Only an admin can change the steps."}
      </p>
    </>
  )
}

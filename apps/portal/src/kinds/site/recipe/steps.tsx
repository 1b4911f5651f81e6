import { visible } from '@workbench/policy/visible'
import { Notice } from '../../../ui/notice.tsx'
import { Origins } from '../../api/overview.tsx'
import type { Site } from '../queries.ts'

export function Steps({ site }: { site: Site }) {
  return (
    <ol aria-label="Login steps" className="grid list-decimal gap-1 pl-6 marker:text-muted">
      {site.steps.map((step, index) => (
        <li key={index}>{visible(step)}</li>
      ))}
    </ol>
  )
}

export function PasswordHosts({ site }: { site: Site }) {
  return (
    <Notice tone="info" title="Your password is typed only on">
      <Origins origins={site.passwordHosts} />
    </Notice>
  )
}

export function Gaps({ site: { gaps } }: { site: Site }) {
  if (gaps.length === 0) return null
  return (
    <Notice tone="warn" title="What workbench could not work out">
      <ul className="grid gap-1">
        {gaps.map(({ message }) => (
          <li key={message}>{message}</li>
        ))}
      </ul>
    </Notice>
  )
}

import { ButtonLink } from '../ui/button.tsx'
import { Notice } from '../ui/notice.tsx'
import { useWaiting } from './queries.ts'

/** On the Integrations page, a line for each server on which changes wait. */
export function ChangeNotices() {
  return useWaiting()?.map(({ name }) => (
    <Notice
      key={name}
      tone="warn"
      action={<ButtonLink href={`/integrations/${name}`}>Review</ButtonLink>}
    >
      {name} has changed its tools, and the changes wait to be accepted.
    </Notice>
  ))
}

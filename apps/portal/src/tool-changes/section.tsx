import { useMutation } from '@tanstack/react-query'
import type { Integration } from '../api/integrations.ts'
import { Badge } from '../ui/badge.tsx'
import { Button } from '../ui/button.tsx'
import { List } from '../ui/list.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { ErrorNotice, Notice } from '../ui/notice.tsx'
import { Section } from '../ui/page.tsx'
import { count } from '../ui/text.ts'
import { Diff } from './diff.tsx'
import {
  acceptChanges,
  type ShownChanges,
  shareChanges,
  type ToolChange,
  useChanges,
  useCorrections,
  useWaiting,
} from './queries.ts'

/** On a server's page, while changes to its tools wait. */
export function ToolChanges({ integration }: { integration: Integration }) {
  const counts = useWaiting()?.find(({ name }) => name === integration.name)
  if (!counts) return null
  const next = integration.canManage ? 'you accept' : 'an admin accepts'
  return (
    <Section
      title="Changed tools"
      description={`Until ${next} a change, agents get the earlier text and the stricter effect. A new tool works at once.`}
    >
      {counts.otherPeople > 0 && <OtherPeople amount={counts.otherPeople} />}
      {counts.waiting > 0 && <Changes integration={integration} waiting={counts.waiting} />}
    </Section>
  )
}

function OtherPeople({ amount }: { amount: number }) {
  return (
    <Notice tone="info">
      Changes wait for {amount === 1 ? '1 other person' : `${amount} other people`}. What you accept
      holds for everyone who has the same change. A list of tools can be private, so you see any
      other change only once they choose Show to admins on this page.
    </Notice>
  )
}

function Changes({ integration, waiting }: { integration: Integration; waiting: number }) {
  const query = useChanges(integration.name)
  const hasMore = query.data && !query.isFetching && waiting > query.data.waiting
  return (
    <>
      {hasMore && (
        <Notice tone="warn" action={<Button onClick={() => query.refetch()}>Show them</Button>}>
          More changes have come.
        </Notice>
      )}
      <Loaded query={query}>{(shown) => <Review integration={integration} {...shown} />}</Loaded>
    </>
  )
}

function Review({ integration, changes, more }: ShownChanges & { integration: Integration }) {
  const { name, canManage } = integration
  const corrections = useCorrections(name)
  const decide = useMutation({
    async mutationFn({ some, anyNumbers }: { some: ToolChange[]; anyNumbers?: boolean }) {
      const ids = some.map(({ id }) => id)
      return (await (canManage ? acceptChanges(name, ids, anyNumbers) : shareChanges(name, ids)))
        .outdated
    },
  })
  const busy = decide.isPending
  const open = changes.filter(({ isShared }) => canManage || !isShared)
  const verb = canManage ? 'Accept' : 'Show to admins'

  return (
    <>
      {decide.data?.length ? (
        <Notice tone="warn" title={`${count(decide.data.length, 'tool')} changed meanwhile`}>
          Only what you saw was {canManage ? 'accepted' : 'shown'}. What still waits is below.
        </Notice>
      ) : null}
      <ErrorNotice error={decide.error} />
      {changes.length > 0 && (
        <List>
          {changes.map((change) => (
            <li key={change.id} className="grid grid-cols-1 gap-2.5 px-4 py-3">
              <div className="flex flex-wrap items-center gap-2">
                <code className="font-medium text-[0.8125rem]">{change.tool}</code>
                {change.isNew && <Badge tone="info">New</Badge>}
                {change.isShared && <Badge>Shown to admins</Badge>}
                <span className="grow" />
                {canManage && change.onlyNumbers && (
                  <Button
                    busy={busy}
                    aria-label={`Accept with any numbers: ${change.tool}`}
                    onClick={() => decide.mutate({ some: [change], anyNumbers: true })}
                  >
                    Accept with any numbers
                  </Button>
                )}
                {open.includes(change) && (
                  <Button
                    busy={busy}
                    aria-label={`${verb}: ${change.tool}`}
                    onClick={() => decide.mutate({ some: [change] })}
                  >
                    {verb}
                  </Button>
                )}
              </div>
              <Diff change={change} />
              <Remarks change={change} corrected={corrections?.[change.tool]} />
            </li>
          ))}
        </List>
      )}
      <div className="flex items-center justify-end gap-3 empty:hidden">
        {more > 0 && <p className="text-muted">{more} more will show once these are accepted.</p>}
        {open.length > 1 && (
          <Button variant="primary" busy={busy} onClick={() => decide.mutate({ some: open })}>
            {canManage ? `Accept all ${open.length}` : `Show all ${open.length} to admins`}
          </Button>
        )}
      </div>
    </>
  )
}

function Remarks({ change, corrected }: { change: ToolChange; corrected?: string }) {
  const { formerName, heldEffect } = change
  if (!heldEffect) return null
  return (
    <p className="text-muted text-xs empty:hidden">
      {formerName && `It may be ${formerName} under another name, so it keeps that effect. `}
      {corrected && `Its effect has been corrected to ${corrected}, which counts either way.`}
    </p>
  )
}

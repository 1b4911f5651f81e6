import { useMutation } from '@tanstack/react-query'
import { Moon, SquareTerminal } from 'lucide-react'
import { type Integration, integrationRoute } from '../../api/integrations.ts'
import { Badge } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { CodeBlock } from '../../ui/code.tsx'
import { ConfirmButton } from '../../ui/confirm.tsx'
import { Fold } from '../../ui/fold.tsx'
import { IconTile, List, Row } from '../../ui/list.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { ErrorNotice, Notice } from '../../ui/notice.tsx'
import { Section } from '../../ui/page.tsx'
import { Time } from '../../ui/time.tsx'
import { type LocalServer, localRoute, useLocalServer } from './server.ts'

type Process = LocalServer['processes'][number]

const STATES = {
  fetching: { tone: 'info', label: 'Fetching its package' },
  starting: { tone: 'info', label: 'Starting' },
  running: { tone: 'good', label: 'Running' },
} as const

export function Processes({ integration: { name } }: { integration: Integration }) {
  const query = useLocalServer(name)
  const stop = useMutation({ mutationFn: () => localRoute.stop.$post({ param: { name } }) })
  const { processes = [], last } = query.data ?? {}
  const isWaiting = (last?.retryAt ?? 0) > Date.now()
  const action = (processes.length > 0 || isWaiting) && (
    <Button busy={stop.isPending} onClick={() => stop.mutate()}>
      {processes.length > 0 ? 'Stop' : 'End the wait'}
    </Button>
  )

  return (
    <Section
      title="Your processes"
      description="One starts when an agent first needs it, and stops when it has been idle."
      action={action}
    >
      <Loaded query={query}>
        {({ unconfined }) => (
          <div className="grid grid-cols-1 gap-3">
            {unconfined && (
              <Notice tone="warn" title="It runs unconfined">
                It can read its secrets, workbench's data and every file that workbench can, and
                reach any host.
              </Notice>
            )}
            <Refusals processes={processes} />
            <ErrorNotice error={stop.error} />
            <List>
              {processes.map((it) => (
                <ProcessRow key={`${it.agentId} ${it.account} ${it.startedAt}`} process={it} />
              ))}
              {processes.length === 0 && <AsleepRow last={last} isWaiting={isWaiting} />}
            </List>
            {processes.map((it) => (
              <Output
                key={`${it.agentId} ${it.account} ${it.startedAt}`}
                title={`Standard error: ${titleOf(it)}`}
                text={it.log}
              />
            ))}
            <Output title="Standard error of the last run" text={last?.log} open={!!last?.error} />
          </div>
        )}
      </Loaded>
    </Section>
  )
}

/** A server that is refused a host reports only a broken connection. The cause is in its log. */
function Refusals({ processes }: { processes: Process[] }) {
  const lines = processes.flatMap(({ log }) => log.match(/(?<=^\[workbench\] Refused ).*/gm) ?? [])
  if (lines.length === 0) return null
  return (
    <Notice tone="warn" title="The sandbox refused it a connection">
      {[...new Set(lines)].slice(-5).map((line) => (
        <p key={line}>{line}</p>
      ))}
    </Notice>
  )
}

function titleOf({ agent, agentId, account }: Process) {
  const whose = agentId === '*' ? 'All your agents' : (agent ?? 'A revoked agent')
  const label = account && account !== 'default' ? ` (${account})` : ''
  return (agentId ? whose : 'Listing its tools') + label
}

function ProcessRow({ process }: { process: Process }) {
  const { state, startedAt, progress } = process
  const { tone, label } = STATES[state]
  const started = (
    <>
      Started <Time at={startedAt} />
    </>
  )
  return (
    <Row
      lead={<IconTile icon={SquareTerminal} />}
      title={titleOf(process)}
      badges={<Badge tone={tone}>{label}</Badge>}
      detail={state === 'fetching' ? progress : started}
    />
  )
}

function AsleepRow({ last, isWaiting }: { last: LocalServer['last']; isWaiting: boolean }) {
  const [cause] = last?.error?.split(' Its standard error') ?? []
  const detail = last?.endedAt && (
    <>
      The last one ended <Time at={last.endedAt} />. {cause}
    </>
  )
  return (
    <Row
      lead={<IconTile icon={Moon} />}
      title="None is running"
      badges={
        <Badge tone={cause ? 'warn' : 'neutral'}>
          {isWaiting ? `Waiting after ${last?.failures} failures` : cause ? 'Failed' : 'Asleep'}
        </Badge>
      }
      detail={detail}
    />
  )
}

function Output({ title, text, open }: { title: string; text?: string; open?: boolean }) {
  if (!text) return null
  return (
    <Fold title={title} open={open}>
      <div className="max-h-80 overflow-y-auto">
        <CodeBlock label="the output" text={text} />
      </div>
    </Fold>
  )
}

export function ShareButton({ integration: { name, shared } }: { integration: Integration }) {
  if (shared) return null
  const share = () => integrationRoute.share.$post({ param: { name } })
  return (
    <ConfirmButton verb="Share" subject={name} action={share}>
      Everyone can then use it, with their own secrets and home, and with its variables and mounts.
      This cannot be undone, except by removing it.
    </ConfirmButton>
  )
}

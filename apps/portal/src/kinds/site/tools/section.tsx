import { useMutation, useQuery } from '@tanstack/react-query'
import { visible } from '@workbench/policy/visible'
import { CircleDot } from 'lucide-react'
import { useState } from 'react'
import { body, exactBody, sendFile } from '../../../api/client.ts'
import type { Integration } from '../../../api/integrations.ts'
import { NoChromium } from '../../../live/no-chromium.tsx'
import { useBrowserStatus } from '../../../live/status.ts'
import { Button, FileButton } from '../../../ui/button.tsx'
import { ConfirmButton } from '../../../ui/confirm.tsx'
import { Fold } from '../../../ui/fold.tsx'
import { Empty, List } from '../../../ui/list.tsx'
import { ErrorNotice, Notice } from '../../../ui/notice.tsx'
import { Section } from '../../../ui/page.tsx'
import { count } from '../../../ui/text.ts'
import { useWorking } from '../../../ui/working.tsx'
import { setOpenWindow, useOpenWindow } from '../open-window.ts'
import { type LearnedTool, type SiteProps, siteRoute } from '../queries.ts'
import { Draft } from './drafts.tsx'
import { RecordingWindow } from './recording.tsx'
import { SavedTool } from './saved.tsx'

interface Drafts {
  tools: LearnedTool[]
  skipped: { request: string; reason: string }[]
}

/** A site's learned tools, and the way to make more. It is for the site's manager. */
export function ToolsSection({ integration, site }: SiteProps) {
  const { name, displayName, accounts } = integration
  const param = { name }
  const { recording } = useOpenWindow()
  const hasBrowser = useBrowserStatus().data?.available ?? true
  const working = useWorking()
  const [saved, setSaved] = useState<string>()
  const drafts = useQuery({
    queryKey: ['sites', name, 'drafts'],
    queryFn: () => exactBody(siteRoute.drafts.$get({ param })),
  })

  const discard = useMutation({ mutationFn: () => siteRoute.recording.$delete({ param }) })
  const learn = useMutation({
    async mutationFn(har?: File): Promise<Drafts> {
      setSaved(undefined)
      if (!har) return body(siteRoute.recording.stop.$post({ param }))
      const onProgress = (sent: number) => working.onProgress(sent, har.size)
      const { signal } = new AbortController()
      return (
        await sendFile(`/api/sites/${name}/recording/har`, har, { signal, onProgress })
      ).json()
    },
  })
  const record = useMutation({
    async mutationFn() {
      learn.reset()
      const { viewId } = await body(siteRoute.recording.$post({ param, query: {} }))
      setOpenWindow({ recording: { viewId } })
    },
  })
  const closeWindow = (then: () => void) => () => {
    setOpenWindow({})
    then()
  }

  if (accounts.length === 0 && site.tools.length === 0) return null
  const { tools = [], skipped = [] } = (!learn.isPending && drafts.data) || {}
  const gaveNothing = learn.data?.tools.length === 0
  return (
    <Section
      title="Learned tools"
      description="Do a job once while workbench watches, and agents can do it with no browser."
    >
      <div className="flex flex-wrap gap-2">
        {hasBrowser && (
          <Button
            variant={tools.length > 0 ? 'plain' : 'primary'}
            icon={CircleDot}
            busy={record.isPending || discard.isPending}
            onClick={() => record.mutate()}
          >
            Record a job
          </Button>
        )}
        <FileButton label="Use a HAR file" onChosen={learn.mutate} />
      </div>
      {!hasBrowser && <NoChromium title="Recording needs Chromium, but a HAR file works" />}
      {record.isPending && working.show('Opening the site with your session.')}
      {learn.isPending && working.show('Working out which requests did the job.')}
      <ErrorNotice error={record.error ?? learn.error ?? discard.error ?? drafts.error} />
      {gaveNothing && (
        <Notice tone="warn" title="That recording gave no tool">
          No request in it looked like a job. Record again, and go as far as the button that saves,
          sends or searches. To read a page, agents already have {name}__get.
        </Notice>
      )}
      {saved && <Notice tone="good">Agents can now call {saved}.</Notice>}
      {site.tools.length > 0 && (
        <List>
          {site.tools.map((tool) => (
            <SavedTool key={tool.name} site={name} tool={tool} />
          ))}
        </List>
      )}
      {tools.length > 0 && <DraftList integration={integration} tools={tools} onSaved={setSaved} />}
      {skipped.length > 0 && <Skipped skipped={skipped} isOpen={gaveNothing} />}
      {site.tools.length + tools.length === 0 && learn.isIdle && (
        <Empty icon={CircleDot} title="No job recorded yet">
          Pick one that you often do, such as filing an issue. What you type becomes the tool's
          arguments. A HAR file from your own browser's developer tools works too.
        </Empty>
      )}
      {recording && (
        <RecordingWindow
          title={displayName}
          viewId={recording.viewId}
          onReopen={() => record.mutate()}
          onStop={closeWindow(() => learn.mutate(undefined))}
          onDiscard={closeWindow(() => discard.mutate())}
        />
      )}
    </Section>
  )
}

function DraftList(props: {
  integration: Integration
  tools: LearnedTool[]
  onSaved(tool: string): void
}) {
  const { integration, tools, onSaved } = props
  const discard = () => siteRoute.drafts.$delete({ param: { name: integration.name } })
  return (
    <>
      <div className="mt-2 flex items-end gap-4">
        <div className="grow">
          <h3 className="font-medium">{count(tools.length, 'draft')}</h3>
          <p className="text-muted">
            The likeliest is first. Drafts last an hour, or until your next recording.
          </p>
        </div>
        <ConfirmButton verb="Discard" subject="the drafts" action={discard}>
          Tools that you have saved stay.
        </ConfirmButton>
      </div>
      {/* Saving one moves the rest up, so their fields start anew. */}
      <ul key={tools.length} aria-label="Drafts" className="grid grid-cols-1 gap-3">
        {tools.map((draft, index) => (
          <Draft key={index} {...{ integration, index, draft, onSaved }} />
        ))}
      </ul>
    </>
  )
}

function Skipped({ skipped, isOpen }: Pick<Drafts, 'skipped'> & { isOpen: boolean }) {
  return (
    <Fold title={`${count(skipped.length, 'request')} skipped`} open={isOpen}>
      <ul className="grid grid-cols-1 gap-2">
        {skipped.map(({ request, reason }, index) => (
          <li key={index}>
            <code className="text-xs">{visible(request)}</code>
            <p className="text-muted">{visible(reason)}</p>
          </li>
        ))}
      </ul>
    </Fold>
  )
}

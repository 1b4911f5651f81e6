import { useMutation } from '@tanstack/react-query'
import { CircleCheck, RefreshCw } from 'lucide-react'
import { api } from '../../api/client.ts'
import { usePluginProblems } from '../../api/plugins.ts'
import { Badge } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { Empty, List, Row } from '../../ui/list.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { ErrorNotice, Notice } from '../../ui/notice.tsx'
import { Section } from '../../ui/page.tsx'

export function Plugins() {
  const plugins = usePluginProblems()
  const reload = useMutation({ mutationFn: () => api.admin.plugins.reload.$post() })
  const action = (
    <Button icon={RefreshCw} busy={reload.isPending} onClick={() => reload.mutate()}>
      Reload
    </Button>
  )

  return (
    <Section
      title="Plugins"
      description="After you add or mend one, reload. No restart is needed."
      action={action}
    >
      <ErrorNotice error={reload.error} />
      {reload.isSuccess && <Notice>The plugins were reloaded.</Notice>}
      <Loaded query={plugins}>
        {({ directory, problems }) =>
          problems.length === 0 ? (
            <Empty icon={CircleCheck} title="Every plugin loaded">
              Your own go in <code className="inline-code">{directory}</code>
            </Empty>
          ) : (
            <List>
              {problems.map(({ severity, plugin, file, field, message }) => (
                <Row
                  key={`${file} ${field} ${message}`}
                  title={plugin}
                  badges={
                    severity === 'error' ? (
                      <Badge tone="bad">Error</Badge>
                    ) : (
                      <Badge tone="warn">Warning</Badge>
                    )
                  }
                  detail={
                    <>
                      <p className="mb-1 whitespace-pre-wrap text-ink text-sm">{message}</p>
                      <code>{field ? `${file} · ${field}` : file}</code>
                    </>
                  }
                />
              ))}
            </List>
          )
        }
      </Loaded>
    </Section>
  )
}

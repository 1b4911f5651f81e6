import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { api, body } from '../api/client.ts'
import { useIntegrations } from '../api/integrations.ts'
import { KINDS } from '../kinds/table.ts'
import { CodeBlock } from '../ui/code.tsx'
import { Choice } from '../ui/field.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { Segmented } from '../ui/segmented.tsx'

/** What to paste into each client: to sign in with OAuth, or to send `apiKey`. */
export function AgentConfig({ apiKey }: { apiKey?: string }) {
  const [chosen, setChosen] = useState<string>()
  const [relays, setRelays] = useState(false)
  const hasServers = useIntegrations().data?.some(({ kind }) => KINDS.get(kind)?.hasRelay)
  const config = useQuery({
    queryKey: ['agent-config', relays],
    queryFn: () => body(api['agent-config'].$get({ query: { relays: relays ? 'true' : 'false' } })),
    placeholderData: keepPreviousData,
  })

  return (
    <Loaded query={config}>
      {({ clients, keyPlaceholder }) => {
        const client = clients.find(({ id }) => id === chosen) ?? clients[0]
        if (!client) return null
        const options = clients.map(({ id, label }) => ({ value: id, label }))
        const text = apiKey ? client.textWithKey.replaceAll(keyPlaceholder, apiKey) : client.text
        return (
          <div className="grid grid-cols-1 gap-2.5">
            <Segmented label="Client" options={options} value={client.id} onChange={setChosen} />
            <p className="text-muted">{client.where}</p>
            <CodeBlock label="the configuration" text={text} />
            {!apiKey && <p className="text-muted">{client.signIn}</p>}
            {hasServers && (
              <Choice
                type="checkbox"
                label="Give each remote server an entry of its own"
                hint="Their tools are in workbench either way. An entry adds a server's prompts and resources."
                checked={relays}
                onChange={({ target }) => setRelays(target.checked)}
              />
            )}
          </div>
        )
      }}
    </Loaded>
  )
}

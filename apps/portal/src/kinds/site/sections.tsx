import type { Integration } from '../../api/integrations.ts'
import { Loaded } from '../../ui/loaded.tsx'
import { useSite } from './queries.ts'
import { LoginSection } from './recipe/section.tsx'
import { ToolsSection } from './tools/section.tsx'

export function Sections({ integration }: { integration: Integration }) {
  return (
    <Loaded query={useSite(integration.name)}>
      {(site) => (
        <>
          {integration.canManage && <ToolsSection integration={integration} site={site} />}
          <LoginSection integration={integration} site={site} />
        </>
      )}
    </Loaded>
  )
}

import type { Site } from './spec.ts'
import type { SiteView, ToolView } from './views.ts'

export function showSite({ spec }: Site, tools: ToolView[]): SiteView {
  const { url, displayName, description, origins, auth, gaps } = spec
  return {
    url,
    displayName,
    description,
    loginHosts: auth.loginHosts ?? [],
    origins,
    passwordHosts: [],
    isLearned: gaps !== undefined,
    session: [],
    recipe: auth.reconnect,
    steps: [],
    gaps: gaps ?? [],
    tools,
  }
}

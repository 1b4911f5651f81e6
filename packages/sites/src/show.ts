import { describeLogin } from './login/describe.ts'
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
    isLearned: gaps !== undefined,
    recipe: auth.reconnect,
    ...describeLogin(auth),
    gaps: gaps ?? [],
    tools,
  }
}

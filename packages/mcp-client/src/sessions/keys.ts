import type { Offers } from '@workbench/core'
import type { Upstream } from '../upstream.ts'

/** For a session that several agents share, whatever each of them can answer. */
export const ALL_OFFERS: Offers = { elicitation: { form: {}, url: {} }, sampling: { tools: {} } }

/** Only the parts that MCP defines, so that a client cannot make up sessions without end. */
export function capabilitiesOf({ elicitation, sampling }: Offers = {}) {
  // Before there were modes, an empty object meant forms.
  const modes = elicitation?.url ? { ...(elicitation.form ? { form: {} } : {}), url: {} } : {}
  return {
    ...(elicitation && { elicitation: modes }),
    ...(sampling && { sampling: sampling.tools ? { tools: {} } : {} }),
  }
}

/** Equal for upstreams to which a server gives the same lists in a new session. */
export const listKeyOf = ({ identity, offers }: Upstream) =>
  offers?.elicitation || offers?.sampling
    ? `${identity} ${JSON.stringify(capabilitiesOf(offers))}`
    : identity

export const sessionKeyOf = (upstream: Upstream) =>
  `${listKeyOf(upstream)} ${upstream.revision} ${upstream.agentId ?? ''}`

/** The same server, in a session whose lists no agent's calls have changed. */
export const forListing = (upstream: Upstream): Upstream =>
  Object.assign({}, upstream, { agentId: undefined })

import { CodedError } from '@workbench/common'
import { z } from 'zod'
import type { RawAccess } from '../call/raw-access.ts'
import { defineMetaTool, type MetaTool } from './meta-tool.ts'

export function curlSessionTool(rawAccess: RawAccess): MetaTool {
  return defineMetaTool({
    name: 'curl_session',
    description:
      'For large files, or an API call that no tool makes: a 15-minute token for `curl -L -H "Authorization: Bearer <token>" <baseUrl>/<integration>/<path>`. The path is relative to `bases[integration]`.',
    readOnly: false,
    inputSchema: z.object({
      integrations: z.array(z.string()).min(1).max(50),
      accounts: z
        .record(z.string(), z.string())
        .optional()
        .describe('Labels by integration, where not the default account.'),
      write: z
        .boolean()
        .optional()
        .describe('For more than GET, and for Slack or GraphQL. The user may have to approve.'),
    }),
    async run({ caller, signal }, { integrations, accounts = {}, write }) {
      const labels = new Map(Object.entries(accounts))
      const stray = [...labels.keys()].find((name) => !integrations.includes(name))
      if (stray !== undefined) {
        const message = `accounts names ${JSON.stringify(stray)}, which is not in integrations.`
        throw new CodedError('INVALID_ARGS', message)
      }
      const wanted = integrations.map((name) => ({ integration: name, account: labels.get(name) }))
      return { value: await rawAccess.curlSession(caller, wanted, { write, signal }) }
    },
  })
}

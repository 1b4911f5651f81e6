import { memoryRecords } from '@workbench/common'
import { startMcpServer } from '@workbench/fixtures/mcp-server'
import { startStatefulServer } from '@workbench/fixtures/mcp-stateful'
import { onTestFinished } from 'vitest'
import { createRemoteTools } from '../src/remote-tools.ts'
import { fakeUpstream, info, log } from './upstream.ts'

export const tool = (name, rest = {}) => ({ name, inputSchema: { type: 'object' }, ...rest })
export const rpcOf = ({ body }) => (body ? JSON.parse(body) : {})

/** Remote tools over one SDK-built server, named `docs`, which `ann` and `bob` both have. */
export const startTools = async (serverOptions, options) =>
  toolsOver(await startMcpServer(serverOptions), options)

/** The same over a server that keeps a note for each session. */
export const startNotes = async (serverOptions, options) =>
  toolsOver(await startStatefulServer(serverOptions), options)

function toolsOver(server, { upstream: own, ...options } = {}) {
  onTestFinished(server.close)
  const upstream = fakeUpstream(server.url, own)
  const upstreams = { ann: upstream, bob: fakeUpstream(server.url, { userId: 'bob' }) }
  const accountOf = async (_, { userId }) => ({ ...upstreams[userId], sender: upstreams[userId] })
  const records = { listings: memoryRecords(), lists: memoryRecords(), sessions: memoryRecords() }
  const recordsOf = (kind) => records[kind.replace('remote-', '')] ?? memoryRecords()
  const usable = async () => upstream

  /** Another process on the same store. */
  function restart() {
    const all = {
      accountOf,
      usable,
      records: recordsOf,
      info,
      log,
      firstWaitMs: 30_000,
      ...options,
    }
    const tools = createRemoteTools(all)
    onTestFinished(tools.close)
    const provider = tools.providerOf(upstream)
    const names = async (userId = 'ann') =>
      (await provider.tools({ userId })).tools.map((it) => it.name)
    let concealed = () => []
    async function run(name, args, signal = new AbortController().signal, agentId = 'agent') {
      const found = await provider.tool(`docs__${name}`, { userId: 'ann', agentId })
      const conceal = (secrets) => (concealed = secrets)
      const result = await provider.call(found, await found.parse(args, { userId: 'ann' }), {
        caller: { userId: 'ann', agent: { id: agentId } },
        progress() {},
        notify() {},
        credential: async () => ({}),
        signal,
        conceal,
      })
      return result.toData(result.whole)
    }
    const warm = (userId) => tools.warm(upstream, { userId })
    return { ...tools, warm, provider, names, run, concealed: () => concealed() }
  }
  const methods = () => server.requests.map((request) => rpcOf(request).method ?? request.method)
  return { server, upstream, records, methods, restart, ...restart() }
}

import { memoryRecords } from '@workbench/common'
import { startMcpServer } from '@workbench/fixtures/mcp-server'
import { onTestFinished } from 'vitest'
import { createRemoteTools } from '../src/remote-tools.ts'
import { fakeUpstream, info, log } from './upstream.ts'

export const tool = (name, rest = {}) => ({ name, inputSchema: { type: 'object' }, ...rest })
export const rpcOf = ({ body }) => (body ? JSON.parse(body) : {})

/** Remote tools over one SDK-built server, named `docs`, which `ann` and `bob` both have. */
export async function startTools(serverOptions = {}, { upstream: own, ...options } = {}) {
  const server = await startMcpServer(serverOptions)
  onTestFinished(server.close)
  const upstream = fakeUpstream(server.url, own)
  const upstreams = { ann: upstream, bob: fakeUpstream(server.url, { userId: 'bob' }) }
  const accountOf = async (_, { userId }) => ({ ...upstreams[userId], sender: upstreams[userId] })
  const records = { listings: memoryRecords(), lists: memoryRecords() }
  const recordsOf = (kind) => records[kind.replace('remote-', '')] ?? memoryRecords()

  /** Another process on the same store. */
  function restart() {
    const all = { accountOf, records: recordsOf, info, log, firstWaitMs: 30_000, ...options }
    const tools = createRemoteTools(all)
    onTestFinished(tools.close)
    const provider = tools.providerOf(upstream)
    const names = async (userId = 'ann') =>
      (await provider.tools({ userId })).tools.map((it) => it.name)
    let concealed = () => []
    async function run(name, args, signal = new AbortController().signal) {
      const found = await provider.tool(`docs__${name}`, { userId: 'ann' })
      const conceal = (secrets) => (concealed = secrets)
      const result = await provider.call(found, await found.parse(args, { userId: 'ann' }), {
        caller: { userId: 'ann', agent: { id: 'agent' } },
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

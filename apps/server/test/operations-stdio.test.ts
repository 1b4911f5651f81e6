import { mkdtempSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { Client as ClientV1 } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport as TransportV1 } from '@modelcontextprotocol/sdk/client/stdio.js'
import { asAgent, CLIENTS } from '@workbench/fixtures/agent'
import { startService } from '@workbench/fixtures/http'
import { startMcpServer } from '@workbench/fixtures/mcp-server'
import { runProgram } from '@workbench/fixtures/program'
import { BIN, OWNER, startWorkbench, writeFiles } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'

const INFO = { name: 'stdio-test', version: '1' }
const WHOAMI = '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"whoami"}}\n'
let workbench, remote, key
const agents = {}
const remoteAgents = {}
const strayOutput = []

const newHome = () => mkdtempSync(join(workbench.home, 'client-'))
const envOf = (home) => ({ HOME: home, PORT: String(workbench.port), WORKBENCH_API_KEY: key })

async function connect(kind, url) {
  const home = newHome()
  const args = [BIN, 'stdio', '--url', url]
  const params = { command: process.execPath, args, cwd: home, env: envOf(home), stderr: 'ignore' }
  const client =
    kind === 'v1'
      ? new ClientV1(INFO)
      : new Client(INFO, { versionNegotiation: { mode: { pin: '2026-07-28' } } })
  const transport = kind === 'v1' ? new TransportV1(params) : new StdioClientTransport(params)
  await client.connect(transport)
  client.onerror = (error) => strayOutput.push(error.message)
  const callWith = (params, options) =>
    kind === 'v1' ? client.callTool(params, undefined, options) : client.callTool(params, options)
  return { ...asAgent(client), callWith, home }
}

/** Runs the command on `input`, which then ends. */
function pipe(input, { env, files = {} }) {
  const home = newHome()
  writeFiles(home, files)
  const options = { cwd: home, env: { ...envOf(home), ...env }, input }
  return runProgram(process.execPath, [BIN, 'stdio'], options)
}

beforeAll(async () => {
  ;[workbench, remote] = await Promise.all([startWorkbench(), startMcpServer()])
  const region = { type: 'string', 'x-mcp-header': 'Region' }
  const inputSchema = { type: 'object', properties: { region } }
  remote.controls.tools.push({ name: 'routed', inputSchema })
  key = await workbench.createKey()
  await workbench.mustRun('server', 'add', 'far', remote.url)
  await Promise.all(
    CLIENTS.map(async (kind) => {
      agents[kind] = await connect(kind, '/mcp?expose=jots')
      remoteAgents[kind] = await connect(kind, `${workbench.url}/mcp/far`)
    }),
  )
})

afterAll(async () => {
  await Promise.all([agents, remoteAgents].flatMap(Object.values).map((agent) => agent.close()))
  await Promise.all([workbench.close(), remote.close()])
})

describe.each(CLIENTS)('the %s client', (kind) => {
  test('lists and calls tools, and the bridge stores nothing', async () => {
    const { client, call, home } = agents[kind]
    const names = (await client.listTools()).tools.map(({ name }) => name)
    expect(names).toEqual(expect.arrayContaining(['execute_tools', 'list_jots']))
    expect((await call('whoami')).email).toBe(OWNER)
    expect(readdirSync(home)).toEqual([])
  })

  test('gets progress while the call runs', async () => {
    const heard = []
    remote.controls.afterProgress = (step) => expect.poll(() => heard.length).toBe(step)
    const onprogress = ({ progress }) => heard.push(progress)
    await remoteAgents[kind].callWith({ name: 'progress', arguments: {} }, { onprogress })
    expect(heard).toEqual([1, 2, 3])
  })

  test('gets answers to other calls while one waits, and cancels that one', async () => {
    const { call, callWith } = agents[kind]
    const { cancelled } = remote.counts
    const controller = new AbortController()
    const executions = [{ tool: 'far__wait', args: {} }]
    const params = { name: 'execute_tools', arguments: { executions } }
    const waiting = callWith(params, { signal: controller.signal }).catch(() => 'cancelled')
    await expect.poll(() => remote.counts.waiting).toBe(1)

    const texts = Array.from({ length: 10 }, (_, index) => `text ${index} é\u2028`)
    const replies = await Promise.all(texts.map((text) => agents[kind].run('far__echo', { text })))
    expect(replies).toEqual(texts.map((text) => ({ result: { text } })))

    controller.abort()
    expect(await waiting).toBe('cancelled')
    await expect.poll(() => remote.counts.cancelled).toBe(cancelled + 1)
    expect((await call('whoami')).email).toBe(OWNER)
    expect(strayOutput).toEqual([])
  })

  test("gets workbench's own refusal, though that names no request", async () => {
    const query = JSON.parse('['.repeat(70) + ']'.repeat(70))
    await expect(agents[kind].call('search_tools', { query })).rejects.toThrow('64')
  })
})

test('an argument that a schema marks is repeated in its header', async () => {
  const { client, call } = remoteAgents.v2
  await client.listTools()
  const headerOf = async (region) => {
    await call('routed', { region })
    return remote.requests.findLast(({ body }) => body.includes(region)).headers['mcp-param-region']
  }
  expect(await headerOf('eu-west')).toBe('eu-west')
  expect(await headerOf('Zürich')).toBe('=?base64?WsO8cmljaA==?=')
})

test('it answers what came before the end of input, prints nothing else, and exits', async () => {
  // The last two belong to some other program, and would stop `serve`.
  const env = { SERVER_PUBLIC_URL: workbench.url, DATABASE_URL: 'mysql://x', LOG_LEVEL: 'LOUD' }
  const { code, stdout, stderr } = await pipe(WHOAMI, { env })
  expect([code, stderr]).toEqual([0, ''])
  expect(JSON.parse(stdout).result.content[0].text).toContain(OWNER)
})

test("a project's .env chooses the address only for a key of its own", async () => {
  const elsewhere = await startService(() => ({ jsonrpc: '2.0', id: 1, result: {} }))
  onTestFinished(elsewhere.close)
  const files = { '.env': `SERVER_PUBLIC_URL=${elsewhere.url}\nWORKBENCH_API_KEY=theirs` }
  const [mine] = await Promise.all([
    pipe(WHOAMI, { files }),
    pipe(WHOAMI, { files, env: { WORKBENCH_API_KEY: '' } }),
  ])
  expect(mine.stdout).toContain(OWNER)
  expect(elsewhere.requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer theirs'])
})

test('with no key it exits at once, and says how to get one', async () => {
  const ended = await pipe(WHOAMI, { env: { WORKBENCH_API_KEY: undefined } })
  expect(ended).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining('key create') })
})

test('a refused key is an error for the request, and goes to standard error too', async () => {
  const { stdout, stderr } = await pipe(WHOAMI, { env: { WORKBENCH_API_KEY: 'wbk_wrong' } })
  const { id, error } = JSON.parse(stdout)
  expect([id, error.message]).toEqual([1, expect.stringContaining('refuses the key')])
  expect(stderr).toBe(`workbench: ${error.message}\n`)
})

test('clients are told when workbench dies or is down, and carry on once it is back', async () => {
  const both = (work) => Promise.all(CLIENTS.map(work))
  const said = (call) => call.catch(({ message }) => message)
  const cutOff = both((kind) => said(remoteAgents[kind].call('wait')))
  await expect.poll(() => remote.counts.waiting).toBe(2)
  await workbench.stop('SIGKILL')
  expect(await cutOff).toEqual(CLIENTS.map(() => expect.stringContaining('took effect')))

  // The first may still meet a connection that the server's death has not yet closed.
  await expect
    .poll(() => both((kind) => said(agents[kind].call('whoami'))))
    .toEqual(CLIENTS.map(() => expect.stringContaining('Start it with "workbench serve"')))

  await workbench.start()
  expect(await both(async (kind) => (await agents[kind].call('whoami')).email)).toEqual([
    OWNER,
    OWNER,
  ])
  expect(await both((kind) => remoteAgents[kind].call('echo', { a: 1 }))).toEqual([
    { a: 1 },
    { a: 1 },
  ])
})

// Does the same job on a real app by a learned tool and by the browser tools, in turn.
import { startDokuWiki } from '@workbench/real/dokuwiki'
import { startGitea } from '@workbench/real/gitea'
import { setup as installPeers } from '@workbench/real/peers'
import {
  fileGiteaIssue,
  logInToDokuWiki,
  logInToGitea,
  startWebsiteWorld,
  writeWikiPage,
} from '@workbench/real/websites'
import type { SiteView } from '@workbench/sites'
import { median } from '../gateway/rounds.ts'
import { figure, ms, printTable } from '../scripts/table.ts'

const ROUNDS = 15
const WARM_UP = 2
const TARGET = 10

type Call = (tool: string, args: object) => Promise<string>

interface Job {
  name: string
  site: string
  /** By recorded value, what the learned tool is given in its place. */
  changes(title: string, text: string): Record<string, string>
  /** The fewest calls that do it, by an agent that knows the form's address. */
  inBrowser(call: Call, title: string, text: string): Promise<void>
  /** Asks the app, past workbench. */
  isDone(title: string, text: string): Promise<boolean>
}

installPeers()
const [gitea, wiki] = await Promise.all([startGitea(), startDokuWiki()])
const ports = [gitea.url, wiki.url].map((it) => new URL(it).port).join()
const world = await startWebsiteWorld({ BROWSER_LOOPBACK_ALLOW_PORTS: ports })
const agent = await world.agent()
const ada = await gitea.addUser('ada')

function refOf(snapshot: string, element: RegExp) {
  const ref = new RegExp(`${element.source}[^\\n]*?\\[ref=(\\w+)\\]`).exec(snapshot)?.[1]
  if (ref) return ref
  throw new Error(`The snapshot has no ${element.source}:\n${snapshot}`)
}

const JOBS: Job[] = [
  {
    name: 'File an issue in Gitea',
    site: 'forge',
    changes: (title, text) => ({ 'The first title': title, 'The first text': text }),
    async inBrowser(call, title, text) {
      await call('browser_navigate', { url: `${gitea.url}/ada/shop/issues/new` })
      const page = await call('browser_snapshot', {})
      await call('browser_type', { ref: refOf(page, /textbox "Title"/), text: title })
      await call('browser_type', { ref: refOf(page, /textbox "Leave a comment"/), text })
      await call('browser_click', { ref: refOf(page, /button "Create Issue"/) })
      await call('browser_wait_for', { text: 'Close Issue' })
    },
    async isDone(title, text) {
      type Issue = { title: string; body: string }
      const [latest] = await ada.api<Issue[]>('GET', '/repos/ada/shop/issues?limit=1')
      return latest?.title === title && latest.body === text
    },
  },
  {
    name: 'Write a page in DokuWiki',
    site: 'wiki',
    changes: (title, text) => ({ minutes: title, 'The first text': text }),
    async inBrowser(call, title, text) {
      await call('browser_navigate', { url: `${wiki.url}/doku.php?id=${title}&do=edit` })
      const page = await call('browser_snapshot', {})
      await call('browser_type', { ref: refOf(page, /textbox(?! ")/), text })
      await call('browser_click', { ref: refOf(page, /button "Save"/) })
    },
    isDone: async (title, text) => wiki.read(title) === text,
  },
]

/** Counts the characters that an agent sends and reads, and the tools whose schemas it needs. */
async function measure(work: (call: Call) => Promise<unknown>) {
  const tools = new Set<string>()
  let characters = 0
  const started = performance.now()
  await work(async (tool, args) => {
    const outcome = (await agent.run(tool, args)) as { result?: Record<string, unknown> }
    if (!outcome.result) throw new Error(`${tool} failed: ${JSON.stringify(outcome)}`)
    tools.add(tool)
    characters += JSON.stringify({ tool, args }).length + JSON.stringify(outcome).length
    return Object.values(outcome.result).join('\n')
  })
  return { ms: performance.now() - started, characters, tools }
}

async function schemaCharacters(tools: Set<string> | undefined) {
  const schemas = [...(tools ?? [])].map((tool) => agent.call('get_tool_schema', { tool }))
  return JSON.stringify(await Promise.all(schemas)).length
}

async function compare(job: Job) {
  const share = (shared: boolean) =>
    world.session.mustRequest('PUT', `/api/integrations/${job.site}/session/shared`, { shared })
  await share(true)
  const site = (await world.session.mustRequest('GET', `/api/sites/${job.site}`)) as SiteView
  const [learned] = site.tools
  if (!learned) throw new Error(`${job.site} has no learned tool.`)
  const open = learned.arguments.filter((it) => !it.fixed)

  let count = 0
  async function once(work: (call: Call, title: string, text: string) => Promise<unknown>) {
    const title = `order-${++count}`
    const text = `The parcel for ${title} came back, since its address has no house number.`
    const measured = await measure((call) => work(call, title, text))
    if (!(await job.isDone(title, text))) throw new Error(`${job.name}: it was not done.`)
    return measured
  }
  function byTool(call: Call, title: string, text: string) {
    const changes = job.changes(title, text)
    const args = open.map(({ name, example }) => [name, changes[String(example)] ?? example])
    return call(learned?.tool ?? '', Object.fromEntries(args))
  }

  const rounds = []
  for (let round = 0; round < WARM_UP + ROUNDS; round++) {
    rounds.push({ browser: await once(job.inBrowser), tool: await once(byTool) })
  }
  await share(false)
  const timed = rounds.slice(WARM_UP)
  const of = (way: 'browser' | 'tool', what: 'ms' | 'characters') =>
    median(timed.map((it) => it[way][what]))
  const speed = median(timed.map(({ browser, tool }) => browser.ms / tool.ms))
  const [more, fewer] = [of('browser', 'characters'), of('tool', 'characters')]
  const withSchemas =
    (more + (await schemaCharacters(timed[0]?.browser.tools))) /
    (fewer + (await schemaCharacters(timed[0]?.tool.tools)))

  function judged(ratio: number) {
    if (ratio < TARGET) process.exitCode = 1
    return ratio < TARGET ? `**${figure(ratio)}: missed**` : figure(ratio)
  }
  return [
    job.name,
    `${ms(of('browser', 'ms'))}, ${figure(more)}`,
    `${ms(of('tool', 'ms'))}, ${figure(fewer)}`,
    judged(speed),
    judged(more / fewer),
    figure(withSchemas),
  ]
}

try {
  await ada.api('POST', '/user/repos', { name: 'shop', private: true, auto_init: true })
  await world.addSite({ name: 'forge', url: gitea.url }, (it) => logInToGitea(it, ada))
  await world.recordTool('forge', 'file_issue', (it) => fileGiteaIssue(it, `${gitea.url}/ada/shop`))
  await world.addSite({ name: 'wiki', url: wiki.url }, (it) => logInToDokuWiki(it, wiki.user))
  await world.recordTool('wiki', 'write_page', (it) => writeWikiPage(it, wiki.url))
  await world.page.goto('about:blank')

  const rows = []
  for (const job of JOBS) rows.push(await compare(job))
  const ways = ['Browser tools: time, characters', 'Learned tool']
  printTable(['Job', ...ways, 'Times as fast', 'Times fewer characters', 'With schemas'], ...rows)
} finally {
  await Promise.all([world.close(), gitea.close(), wiki.close()])
}

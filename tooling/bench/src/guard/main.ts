import { createPolicy, denyOwn, findChromium, launchGuarded } from '@workbench/cdp-guard'
import { messageOf } from '@workbench/common'
import { launchChromium } from '@workbench/fixtures/chromium'
import { startService } from '@workbench/fixtures/http'
import { FETCHES, quantile, type Round, runRounds } from './rounds.ts'

const RATIO_TARGET = 1.1
const DEFAULT_ROUNDS = 41

async function measure(count: number): Promise<Round[]> {
  const { CHROMIUM_PATH, PATH } = process.env
  const executablePath = findChromium({ path: CHROMIUM_PATH, searchPath: PATH })
  if (!executablePath) throw new Error('No Chromium was found. Install it, or set CHROMIUM_PATH.')

  const site = await startService((_request, response) =>
    response.writeHead(200, { 'content-type': 'text/html', 'cache-control': 'no-store' }).end('ok'),
  )
  const [guard, plain] = await Promise.all([
    launchGuarded({ executablePath, sandbox: false, never: denyOwn({ ports: [4747] }) }),
    launchChromium(),
  ])
  try {
    const { context } = await guard.newContext(createPolicy({ loopbackPorts: [site.port] }))
    const pages = { guarded: await context.newPage(), unguarded: await plain.newPage() }
    await Promise.all([pages.guarded.goto(site.url), pages.unguarded.goto(site.url)])
    return await runRounds(pages, count)
  } finally {
    await Promise.all([guard.close(), plain.close(), site.close()])
  }
}

function report(rounds: Round[]): number {
  console.log(`${FETCHES} sequential fetches, ${rounds.length} interleaved rounds`)
  for (const side of ['unguarded', 'guarded'] as const) {
    const times = rounds.map((round) => round[side])
    console.log(`  ${side}: median ${quantile(times, 0.5).toFixed(0)} ms`)
  }
  const ratios = rounds.map(({ guarded, unguarded }) => guarded / unguarded)
  const at = (share: number) => quantile(ratios, share).toFixed(2)
  console.log(
    `  ratio: median ${at(0.5)} (target ${RATIO_TARGET}), quartiles ${at(0.25)} to ${at(0.75)}`,
  )
  return quantile(ratios, 0.5)
}

try {
  const count = Number(process.argv[2] ?? DEFAULT_ROUNDS)
  if (!Number.isInteger(count) || count < 1)
    throw new Error('Rounds must be a whole number from 1.')
  const ratio = report(await measure(count))
  if (ratio > RATIO_TARGET) throw new Error(`The ratio is above the target of ${RATIO_TARGET}.`)
} catch (error) {
  console.error(messageOf(error))
  process.exitCode = 1
}

import { messageOf } from '@workbench/common'
import { startLoginSite } from '@workbench/fixtures/login-site'
import { createWorkbench } from '@workbench/fixtures/workbench'
import { quantile } from '../guard/rounds.ts'
import { PLUGIN, prepareReconnect, timeBareLoad } from './rounds.ts'

const TARGET_MS = 3000
const ROUNDS = 7

async function measure() {
  const site = await startLoginSite({ form: 'password' })
  const workbench = await createWorkbench({ plugins: site.pluginFiles(PLUGIN) })
  try {
    await workbench.start()
    const timeReconnect = await prepareReconnect(workbench, site)
    const rounds = []
    while (rounds.length < ROUNDS) {
      rounds.push({ bare: await timeBareLoad(site), reconnect: await timeReconnect() })
    }
    return rounds
  } finally {
    await workbench.stop()
    await Promise.all([workbench.close(), site.close()])
  }
}

function spread(values: number[], digits: number) {
  const [median, least, most] = [quantile(values, 0.5), Math.min(...values), Math.max(...values)]
  return `median ${median.toFixed(digits)}, from ${least.toFixed(digits)} to ${most.toFixed(digits)}`
}

try {
  const rounds = await measure()
  const reconnects = rounds.map(({ reconnect }) => reconnect)
  const bareLoads = rounds.map(({ bare }) => bare)
  const ratios = rounds.map(({ reconnect, bare }) => reconnect / bare)
  console.log(`A call on an ended session, on a server just started, ${ROUNDS} interleaved rounds`)
  console.log(`  reconnect and answer, ms: ${spread(reconnects, 0)} (target under ${TARGET_MS})`)
  console.log(`  bare Chromium launch and page load, ms: ${spread(bareLoads, 0)}`)
  console.log(`  ratio: ${spread(ratios, 2)}`)
  if (quantile(reconnects, 0.5) >= TARGET_MS) {
    throw new Error(`The median is not under the target of ${TARGET_MS} ms.`)
  }
} catch (error) {
  console.error(messageOf(error))
  process.exitCode = 1
}

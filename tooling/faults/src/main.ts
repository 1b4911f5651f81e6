import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { messageOf } from '@workbench/common'
import { judge } from './checks.ts'
import { watchDescendants } from './processes.ts'
import { AIMED_KILLS, run } from './run.ts'
import { startWorld } from './world.ts'

/** With the time that closing may take, it stays under 4 minutes. */
const LIMIT_SECONDS = 220
const CLOSE_MS = 10_000

const parts: { close(): Promise<unknown> }[] = []
const descendants = watchDescendants()
const say = (line: string) => console.log(`${process.uptime().toFixed(0).padStart(3)} s  ${line}`)

async function passes(): Promise<boolean> {
  const { values } = parseArgs({
    options: { kills: { type: 'string', default: '20' }, seed: { type: 'string', default: '1' } },
  })
  const kills = Number(values.kills)
  if (!Number.isInteger(kills) || kills < AIMED_KILLS) {
    throw new Error(`--kills takes a whole number of at least ${AIMED_KILLS}.`)
  }
  say(`Starting three replicas, for ${kills} kills with seed ${values.seed}`)
  const world = await startWorld((part) => {
    parts.push(part)
    return part
  })
  const records = await run(world, { kills, seed: values.seed, beforeKill: descendants.note, say })

  const verdicts = judge(records)
  for (const { name, violations, canFail } of verdicts) {
    const planted = canFail ? 'finds a planted one' : 'MISSES a planted one'
    say(`${name}: ${violations.length} violations, ${planted}`)
    for (const violation of violations) say(`  ${violation}`)
  }
  return verdicts.every(({ violations, canFail }) => canFail && violations.length === 0)
}

async function interruption(): Promise<never> {
  const reason = await Promise.race([
    sleep((LIMIT_SECONDS - process.uptime()) * 1000, `It did not end within ${LIMIT_SECONDS} s.`),
    ...['SIGINT', 'SIGTERM'].map((name) => once(process, name).then(() => `Stopped by ${name}.`)),
    once(process, 'uncaughtException').then(([error]) => messageOf(error)),
  ])
  throw new Error(reason)
}

const hasPassed = await Promise.race([passes(), interruption()]).catch((error) => {
  say(messageOf(error))
  return false
})
descendants.note()
await Promise.race([Promise.allSettled(parts.map((part) => part.close())), sleep(CLOSE_MS)])
const leftBehind = await descendants.sweep()
for (const command of leftBehind) say(`Had to kill ${command.slice(0, 100)}`)

const isClean = hasPassed && leftBehind.length === 0
say(isClean ? 'Passed' : 'FAILED')
process.exit(isClean ? 0 : 1)

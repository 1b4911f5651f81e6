import type { Records } from './checks.ts'
import { createFaults } from './faults.ts'
import { createLoad, succeedsWithin } from './load.ts'
import { createShopper } from './shopper.ts'
import { createSignIn } from './sign-ins.ts'
import type { World } from './world.ts'
import { createWriters } from './writes.ts'

/** Longer than the longest lease, which a killed replica leaves behind. */
const RESUME_MS = 40_000
export const AIMED_KILLS = 4

type Probe = [name: string, round: () => Promise<boolean>]

export interface RunOptions {
  kills: number
  seed: string
  beforeKill(): void
  say(line: string): void
}

/** Puts the cluster under load and through its faults, and collects the records. */
export async function run(world: World, { kills, say, ...options }: RunOptions): Promise<Records> {
  const { cluster, provider, site } = world
  const pair = (name: string) =>
    Promise.all([createSignIn(world, 'plugin', name), createSignIn(world, 'remote', name)])
  const steady = await pair('steady')
  const inOutage = await pair('outage')
  const cutShort = await pair('cut-short')
  const signIns = [...steady, ...inOutage, ...cutShort]
  const shopper = await createShopper(world, ['first', 'second', 'third', 'last'])
  const writers = createWriters(world)
  const faults = createFaults({ ...options, world, shopper })
  const recoveries: Records['recoveries'] = []

  async function expectService(when: string, rounds: Probe[]) {
    const startedAt = Date.now()
    const waits = rounds.map(async ([name, round]) => {
      const hasResumed = await succeedsWithin(RESUME_MS, round)
      recoveries.push({ what: `${name}, ${when},`, hasResumed })
    })
    await Promise.all(waits)
    say(`Waited ${Date.now() - startedAt} ms for service ${when}`)
  }
  const everything: Probe[] = [
    ...writers.map(({ kind, round }): Probe => [kind, round]),
    ...cluster.replicas.map(
      ({ port, request }): Probe => [
        `the replica on ${port}`,
        async () => (await request('GET', '/readyz')).status === 200,
      ],
    ),
  ]
  const roundsOf = (some: typeof signIns) => some.map(({ login, round }): Probe => [login, round])

  const load = createLoad()
  for (const { round } of [...steady, ...writers, shopper]) load.add(round)
  shopper.nextAccount()

  // It comes before any kill, so that no sign-in that it loses has an excuse.
  say('Restarting PostgreSQL')
  await faults.restartPostgres(inOutage)
  await expectService('after the restart', [...everything, ...roundsOf([...steady, ...inOutage])])
  for (const { round } of inOutage) load.add(round)

  const plan = Array.from({ length: kills - AIMED_KILLS }, () => faults.killAny)
  const aimed = [
    faults.killMidRecipe,
    faults.killMidRecipe,
    ...cutShort.map((signIn) => async () => {
      await faults.killBeforeCommit(signIn)
      load.add(signIn.round)
    }),
  ]
  for (const fault of aimed) plan.splice(faults.random(plan.length + 1), 0, fault)
  for (const fault of plan) {
    await fault()
    say(`Kill ${faults.kills.length}: ${faults.kills.at(-1)?.aim}`)
  }

  await faults.allUp()
  await load.stop()
  const account = shopper.nextAccount()
  await expectService('after the kills', [
    ...everything,
    ...roundsOf(signIns),
    ['logging in by recipe', () => shopper.call(account)],
  ])
  // One more call on each account, now that no lease of a killed replica is in the way.
  for (const { username } of [...site.logins]) await shopper.call(username)

  const writes = await Promise.all(writers.map(({ readBack }) => readBack()))
  for (const { kind, sent, acknowledged } of writes) {
    say(`${kind}: ${acknowledged.length} of ${sent} writes acknowledged`)
  }
  for (const { login, calls, losses } of signIns) {
    say(`${login}: ${calls.answered} calls answered, ${calls.failed} failed, ${losses.length} lost`)
  }
  const { answered, heldBack } = shopper.calls
  say(`provider: ${provider.presented.length} refreshes, ${provider.counts.revoked} grants ended`)
  say(`site: ${site.logins.length} logins, ${answered} calls answered, ${heldBack} held back`)

  return {
    writes,
    presented: provider.presented,
    revoked: provider.counts.revoked,
    logins: site.logins,
    kills: faults.kills,
    losses: signIns.flatMap(({ losses }) => losses),
    cutShort: cutShort.map(({ login }) => login),
    recoveries,
  }
}

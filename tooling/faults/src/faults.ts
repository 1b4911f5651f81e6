import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { connectAgent } from '@workbench/fixtures/agent'
import type { Workbench } from '@workbench/fixtures/workbench'
import { hasBrowser } from './processes.ts'
import { TOKEN_SECONDS } from './provider.ts'
import type { Shopper } from './shopper.ts'
import type { SignIn } from './sign-ins.ts'
import type { World } from './world.ts'

const OUTAGE_MS = 10_000
const LONGEST_PAUSE_MS = 1500

export interface FaultOptions {
  world: World
  shopper: Shopper
  seed: string
  beforeKill(): void
}

/** A killed replica starts again at once. At most two are down at a time. */
export function createFaults({ world, shopper, seed, beforeKill }: FaultOptions) {
  const { cluster, provider, site } = world
  const kills: { aim: string; at: number }[] = []
  const restarts: Promise<void>[] = []
  let lastVictim: Workbench | undefined
  let draws = 0
  const allUp = () => Promise.all(restarts)

  function random(below: number): number {
    return createHash('sha256').update(`${seed} ${draws++}`).digest().readUInt32BE() % below
  }

  function nextVictim(): Workbench {
    const others = cluster.replicas.filter((replica) => replica !== lastVictim)
    return others[random(others.length)] as Workbench
  }

  function browserOwner(): Workbench {
    const [owner, ...more] = cluster.replicas.filter(({ pid }) => hasBrowser(pid()))
    if (owner && more.length === 0) return owner
    throw new Error(`${owner ? 'More than one' : 'No'} replica has a browser running.`)
  }

  async function kill(replica: Workbench, aim: string) {
    beforeKill()
    kills.push({ aim, at: Date.now() })
    await replica.stop('SIGKILL')
    lastVictim = replica
    restarts.push(replica.start())
  }

  return {
    kills,
    random,
    allUp,

    async killAny() {
      await Promise.all(restarts.slice(0, -1))
      await sleep(random(LONGEST_PAUSE_MS))
      await kill(nextVictim(), 'at random')
    },

    /** `signIn` must not be under load, so that the refresh is known to be the victim's. */
    async killBeforeCommit({ login, tool, key }: SignIn) {
      await allUp()
      const victim = nextVictim()
      const agent = await connectAgent(`${victim.url}/mcp`, key)
      const held = provider.holdAnswer(login)
      const call = agent.run(tool).catch(() => {})
      const { release } = await held
      await kill(victim, "between the provider's answer and the commit")
      release()
      await call
    },

    async killMidRecipe() {
      await allUp()
      const response = await site.holdLogin(shopper.nextAccount())
      // The site sees the connection break only if the replica that was killed ran this recipe.
      await Promise.all([once(response, 'close'), kill(browserOwner(), 'mid-recipe')])
    },

    /** The provider's answers for `signIns`, which must not be under load, arrive in the outage. */
    async restartPostgres(signIns: SignIn[]) {
      await sleep(TOKEN_SECONDS * 1000)
      const holding = Promise.all(signIns.map(({ login }) => provider.holdAnswer(login)))
      const rounds = Promise.allSettled(signIns.map(({ round }) => round()))
      const held = await holding
      await cluster.postgres.restart(async () => {
        for (const { release } of held) release()
        await sleep(OUTAGE_MS)
      })
      await rounds
    },
  }
}

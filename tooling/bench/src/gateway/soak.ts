import { residentMb } from './processes.ts'
import { runRound, type Target } from './rounds.ts'

const SAMPLES = 20

/** Loads targets of one process all at once, and prints its memory as time passes. */
export async function reportSoak(targets: [Target, ...Target[]], minutes: number): Promise<void> {
  const seconds = (minutes * 60) / SAMPLES
  console.log(`\nSoak: ${targets.map(({ name }) => name).join('; ')}`)
  for (let sample = 1; sample <= SAMPLES; sample++) {
    const rounds = await Promise.all(targets.map((target) => runRound(target, seconds)))
    const perSecond = rounds.reduce((sum, round) => sum + round.perSecond, 0)
    const memory = residentMb(targets[0].pid).toFixed(0)
    console.log(`${(sample * seconds).toFixed(0)} s: ${memory} MB, ${perSecond.toFixed(0)} calls/s`)
  }
}

import { setTimeout as sleep } from 'node:timers/promises'
import { type Answer, isDown } from '../page/traffic.ts'
import type { RunState } from './actions.ts'
import { type Failure, failure, notLoaded, unavailable } from './failure.ts'

/** How long a page stays quiet before the run gives up on it, once the site has clearly answered. */
const AFTER_CLEAR_ANSWER_MS = 1500
/** The same for a form that just stays, as it also does while an app loads behind it. */
const AFTER_UNCLEAR_ANSWER_MS = 5000

const LOOK_EVERY_MS = 250

const PASSWORD_FIELD = 'input[type=password]'

/** Why a login seems to be going nowhere. */
interface Diagnosis {
  failure: Failure
  /** The run ends once nothing has happened for this long. With `Infinity`, it waits out its time. */
  afterQuietMs: number
}

const isRefusal = ({ status = 0 }: Answer) => [400, 401, 403, 422].includes(status)

/**
 * Keeps `state.suspected` up to date, and gives it once waiting longer would be in vain. It rejects
 * when `signal` aborts.
 */
export async function awaitDeadEnd(state: RunState, signal: AbortSignal): Promise<Failure> {
  while (true) {
    await sleep(LOOK_EVERY_MS, undefined, { signal })
    const found = await diagnose(state)
    const quietSince = state.traffic.quietSince()
    state.suspected = found?.failure
    if (!found || quietSince === undefined) continue
    const quietMs = Date.now() - Math.max(quietSince, state.stepBeganAt)
    if (quietMs >= found.afterQuietMs) return found.failure
  }
}

async function diagnose(state: RunState): Promise<Diagnosis | undefined> {
  const found = (await outage(state)) ?? (await refusal(state))
  if (!found) return undefined
  // The form may look like the last one and be the next, as when it asks for a second password.
  for (const step of state.remaining) {
    const isHere = !step.on || state.page.url().startsWith(state.site.resolve(step.on))
    if (isHere && 'fill' in step && (await shows(state, step.fill))) return undefined
  }
  return found
}

const shows = async ({ world }: RunState, selector: string) =>
  typeof (await world.find({ selector, use: 'fill' })) === 'object'

/** The answer to a script's post that followed the latest credential. */
function postOf({ traffic: { post }, entered }: RunState) {
  const last = entered.at(-1)
  return last?.isSent && post && post.number > last.requests ? post : undefined
}

async function outage(state: RunState): Promise<Diagnosis | undefined> {
  const { page } = state.traffic
  const answer = [page, postOf(state)].find((it) => it && (it.error || isDown(it)))
  if (!answer) return undefined
  const { host, error } = answer
  // A check for robots may answer 503 and then move on by itself, and a script may post again.
  const mayGoOn = answer !== page || (!error && (await state.world.mayMoveOn()))
  return {
    failure: error ? notLoaded(host, error) : unavailable(answer),
    afterQuietMs: mayGoOn ? Infinity : AFTER_CLEAR_ANSWER_MS,
  }
}

async function refusal(state: RunState): Promise<Diagnosis | undefined> {
  const { entered, traffic, world } = state
  const last = entered.at(-1)
  if (!last || traffic.count === last.requests) return undefined
  const isNewPage = world.documentId() !== last.documentId
  if (!isNewPage && !last.isSent) return undefined

  const together = entered.filter(({ form }) => form === last.form)
  const secret = together.findLast(({ isSecret }) => isSecret)
  const [isBack, asksForPassword] = await Promise.all([
    shows(state, (secret ?? last).selector),
    shows(state, PASSWORD_FIELD),
  ])
  const answer = postOf(state) ?? (isNewPage ? traffic.page : undefined)
  const isRefused = answer !== undefined && isRefusal(answer)
  // After a user name alone, a password field is the next page and no refusal.
  const isAskedAgain = secret ? isBack || asksForPassword : isBack && !asksForPassword
  if (!isAskedAgain && !(isRefused && answer === traffic.page)) return undefined

  const labels = [...new Set(together.flatMap(({ labels }) => labels))].join(' or ')
  const sign = isAskedAgain ? 'showed its form again' : `answered ${answer?.status}`
  const refused = together.every(({ isCode }) => isCode)
    ? failure(
        'CODE_REFUSED',
        `The site refused the one-time code: it ${sign}. Check the seed that is saved for ${labels}, and the server's clock.`,
      )
    : failure(
        'CREDENTIALS_REFUSED',
        `The site refused the login: it ${sign}. Check what is saved for ${labels}.`,
      )
  // A user name's field often stays on show while the login goes on.
  if (!secret) return { failure: refused, afterQuietMs: Infinity }
  const isClear = isAskedAgain && (isNewPage || isRefused)
  return {
    failure: refused,
    afterQuietMs: isClear ? AFTER_CLEAR_ANSWER_MS : AFTER_UNCLEAR_ANSWER_MS,
  }
}

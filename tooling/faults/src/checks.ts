import { COOLDOWN_MS } from '@workbench/reconnect-runner'
import { TOKEN_SECONDS } from './provider.ts'
import type { Login } from './site.ts'

export interface Loss {
  login: string
  /** When the last call that worked began. */
  workedAt: number
  at: number
  /** The portal asked the user to reconnect. */
  isShown: boolean
}

/** What the outside parties saw. None of it is read from the database or from a log. */
export interface Records {
  writes: { kind: string; acknowledged: string[]; found: string[] }[]
  presented: string[]
  /** Grants that the provider ended, which it does when a refresh token comes twice. */
  revoked: number
  logins: Login[]
  kills: { at: number }[]
  losses: Loss[]
  /** Logins whose refresh was cut short on purpose. */
  cutShort: string[]
  recoveries: { what: string; hasResumed: boolean }[]
}

interface Check {
  name: string
  violations(records: Records): string[]
  /** Each gives records with one more violation, which the check must find. */
  spoilers: ((records: Records) => Partial<Records>)[]
}

const followsKill = ({ workedAt, at }: Loss, { kills }: Records) =>
  // A call can still work on its access token after the refresh behind it was cut short.
  kills.some((kill) => kill.at >= workedAt - TOKEN_SECONDS * 1000 && kill.at <= at)

const CHECKS: Check[] = [
  {
    name: 'No acknowledged write is lost',
    violations: ({ writes }) =>
      writes.flatMap(({ kind, acknowledged, found }) =>
        acknowledged.flatMap((it, index) =>
          found.includes(it) ? [] : `${kind}: lost no. ${index}`,
        ),
      ),
    spoilers: [({ writes }) => ({ writes: writes.map((it) => ({ ...it, found: [] })) })],
  },
  {
    name: 'No refresh token is spent twice',
    violations: ({ presented, revoked }) => [
      ...presented.flatMap((token, index) =>
        presented.indexOf(token) < index ? `refresh no. ${index} repeated a token` : [],
      ),
      ...Array.from({ length: revoked }, () => 'the provider ended a grant'),
    ],
    spoilers: [
      ({ presented }) => ({ presented: [...presented, ...presented.slice(0, 1)] }),
      ({ revoked }) => ({ revoked: revoked + 1 }),
    ],
  },
  {
    name: 'A sign-in is lost only to a kill, and then asks to be reconnected',
    violations: (records) => [
      ...records.losses.flatMap((loss) => [
        ...(loss.isShown ? [] : [`${loss.login} ended, and the portal did not say so`]),
        ...(followsKill(loss, records) ? [] : [`${loss.login} ended with no kill`]),
      ]),
      ...records.cutShort
        .filter((login) => !records.losses.some((loss) => loss.login === login))
        .map((login) => `${login} was cut short, and never asked to be reconnected`),
    ],
    spoilers: [
      ({ losses }) => ({ losses: losses.map((loss) => ({ ...loss, isShown: false })) }),
      () => ({ kills: [] }),
      () => ({ losses: [] }),
    ],
  },
  {
    name: 'No recipe runs twice in a window',
    violations: ({ logins }) =>
      logins
        .filter(({ username, at }, index) =>
          logins.slice(0, index).some((it) => it.username === username && at - it.at < COOLDOWN_MS),
        )
        .map(({ username }) => `${username} logged in again`),
    spoilers: [({ logins }) => ({ logins: [...logins, ...logins.slice(0, 1)] })],
  },
  {
    name: 'Service resumes by itself',
    violations: ({ recoveries }) =>
      recoveries
        .filter(({ hasResumed }) => !hasResumed)
        .map(({ what }) => `${what} did not resume`),
    spoilers: [
      ({ recoveries }) => ({ recoveries: recoveries.map((it) => ({ ...it, hasResumed: false })) }),
    ],
  },
]

/** Spoiling the run's own records also shows that they were not empty. */
export function judge(records: Records) {
  return CHECKS.map(({ name, violations: find, spoilers }) => {
    const violations = find(records)
    const canFail = spoilers.every((spoil) => find({ ...records, ...spoil(records) }).length > 0)
    return { name, violations, canFail }
  })
}

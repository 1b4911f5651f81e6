import { expect, test } from 'vitest'
import { createWorld, DAY, MINUTE } from '../../test/world.ts'
import { createOidc } from './oidc.ts'

/** Its provider vouches for whoever the answer names. */
async function createOidcWorld() {
  const world = await createWorld({ reauthMs: DAY })
  const provider = {
    authorizationUrl: async ({ state }) => state,
    profileOf: async (answer) => Object.fromEntries(answer),
  }
  const oidc = createOidc({ ...world, provider, allowedDomains: [] })
  async function tokenFor(profile) {
    const state = await oidc.start('browser', '/')
    const answer = new URLSearchParams({ issuer: 'https://a.example', state, ...profile })
    return oidc.finish(await oidc.resume('browser', answer), answer)
  }
  return { ...world, oidc, tokenFor }
}

const ADA = { subject: '1', verifiedEmail: 'ada@example.com' }

test('an attempt lasts 15 minutes', async () => {
  const { oidc, clock } = await createOidcWorld()
  const resume = (state) => oidc.resume('browser', new URLSearchParams({ state }))
  const [early, late] = [await oidc.start('browser', '/a'), await oidc.start('browser', '/b')]
  clock.time += 15 * MINUTE - 1
  expect((await resume(early)).next).toBe('/a')
  clock.time += 1
  await expect(resume(late)).rejects.toMatchObject({ code: 'OIDC_EXPIRED' })
})

test('its token lasts 2 minutes, and its session as long as the keys', async () => {
  const { tokenFor, withLink, clock } = await createOidcWorld()
  const [early, late] = [await tokenFor(ADA), await tokenFor(ADA)]
  clock.time += 2 * MINUTE - 1
  expect((await withLink(early)).ttlMs).toBe(DAY)
  clock.time += 1
  await expect(withLink(late)).rejects.toMatchObject({ code: 'LINK_INVALID' })
})

test('the same subject at another issuer is another person', async () => {
  const { tokenFor } = await createOidcWorld()
  await tokenFor(ADA)
  await expect(tokenFor({ ...ADA, issuer: 'https://b.example' })).rejects.toMatchObject({
    code: 'IDENTITY_MISMATCH',
  })
})

test('of two subjects that race for an invitation, one gets it', async () => {
  const { tokenFor } = await createOidcWorld()
  const outcomes = await Promise.allSettled([tokenFor(ADA), tokenFor({ ...ADA, subject: '2' })])
  expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected'])
})

import { testPlugin } from '@workbench/fixtures/plugin'
import manifest from '../manifest.ts'

export const connect = (config) => testPlugin(manifest, { config })
export const newrelic = connect({ region: 'US', accountId: '1234567' })

export const actorReply = (actor) => ({ data: { actor } })
export const accountReply = (account) => actorReply({ account })
export const mutationReply = (result) => ({ data: { result } })

export const urlOf = (guid) => `https://one.newrelic.com/redirect/entity/${guid}`

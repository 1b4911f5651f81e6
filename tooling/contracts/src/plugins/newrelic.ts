import type { Contract } from '../contract.ts'
import { graphQl } from '../formats/graphql.ts'

export default {
  descriptions: [
    graphQl({
      file: 'newrelic-nerdgraph',
      endpoint: /^https:\/\/api(\.eu|\.jp)?\.newrelic\.com\/graphql/,
    }),
  ],
} satisfies Contract

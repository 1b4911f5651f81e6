import type { Contract } from '../contract.ts'
import { openApi } from '../formats/openapi.ts'

export default {
  descriptions: [openApi({ file: 'httpbin', baseUrl: 'https://httpbin.org' })],
  uncovered: [
    ...['httpbin_get_cookies', 'httpbin_set_cookie', 'httpbin_get_headers'].map((tool) => ({
      tool,
      problem: /reply of type application\/json is not described/,
      reason: 'the description has no response schemas',
    })),
    {
      tool: 'httpbin_set_cookie',
      problem: /^GET \/cookies\/set: query\..+ is unknown/,
      reason: 'the query takes any name, which the description writes as one called freeform',
    },
  ],
} satisfies Contract

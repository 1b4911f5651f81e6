import { defineApi } from '@workbench/plugin-sdk'

// workbench adds the user's credential. A failure reaches the agent as UPSTREAM_ERROR or RATE_LIMITED.
export const api = defineApi({ name: 'My plugin', baseUrl: 'https://desk.example.com/api' })

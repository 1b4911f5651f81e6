import { defineApi } from '@workbench/plugin-sdk'

export const BASE_URL = 'https://httpbin.org'

export const api = defineApi({ name: 'httpbin', baseUrl: BASE_URL })

import type { Contract } from '../contract.ts'
import { openApi } from '../formats/openapi.ts'

export default {
  descriptions: [
    openApi({ file: 'google-gemini-v1beta', baseUrl: 'https://generativelanguage.googleapis.com' }),
  ],
} satisfies Contract

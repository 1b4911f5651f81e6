import type { Contract } from '../contract.ts'
import { discovery } from '../formats/discovery.ts'

export default {
  descriptions: [discovery({ file: 'google-slides-v1' }), discovery({ file: 'google-drive-v3' })],
} satisfies Contract

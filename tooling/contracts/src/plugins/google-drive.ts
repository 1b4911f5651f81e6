import type { Contract } from '../contract.ts'
import { discovery } from '../formats/discovery.ts'

export default {
  descriptions: [discovery({ file: 'google-drive-v3' })],
  uncovered: [
    {
      tool: 'google_drive_upload',
      problem: /^no operation for PUT \S+\/upload\/drive\/v3\/files$/,
      reason: "the file does not describe an upload session's own address",
    },
  ],
} satisfies Contract

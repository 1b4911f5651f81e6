import type { ToolContext } from '@workbench/plugin-sdk'
import type { z } from 'zod'
import { DRIVE_TYPES, type DriveSearch, ofType, searchDrive } from '../index.ts'

/** The scope `drive.file` hides most files, so an agent must not read "none" as "there are none". */
export async function searchAppFiles(
  ctx: ToolContext,
  args: z.infer<typeof DriveSearch>,
  type: keyof typeof DRIVE_TYPES,
) {
  return {
    ...(await searchDrive(ctx, args, [ofType(DRIVE_TYPES[type])])),
    note: "Only files made or opened with this app are listed. For any other, use google_drive_search, or pass the file's link in place of its id.",
  }
}

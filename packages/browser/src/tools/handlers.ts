import { openFile, type ToolContext } from '@workbench/plugin-sdk'
import { ignore } from '../ignore.ts'
import type { Agent, UserBrowser } from '../types.ts'
import type { Args, Command, CommandName, ToolArgs } from './commands.ts'
import type { Results } from './results.ts'
import { type SendTransfer, saveDownloads, sendFile } from './transfers.ts'

/** The build reads each tool's result type from this, since the function's body has only a generic one. */
type Handler<Name extends CommandName & keyof Results> = (
  ctx: ToolContext,
  args: Args<Name>,
) => Promise<Results[Name]>

export interface HandlerOptions {
  browserOf(userId: string): Pick<UserBrowser, 'run' | 'transfer'>
  /** Who makes a call. Its signal aborts when it is cancelled or revoked. */
  callOf(ctx: ToolContext): { agent: Agent; signal?: AbortSignal }
}

/** The handlers run where the call came in, and send commands to wherever the browser is. */
export function createHandlers({ browserOf, callOf }: HandlerOptions) {
  function connect(ctx: ToolContext) {
    const { agent, signal } = callOf(ctx)
    const browser = browserOf(ctx.userId)
    const send: SendTransfer = (transfer) => browser.transfer(agent, transfer)

    async function run(command: Command): Promise<Record<string, unknown>> {
      const { downloads, ...result } = await browser.run(agent, command, signal)
      if (!downloads) return result
      const { saved, failures } = await saveDownloads(ctx, send, downloads)
      const notes = [...(result.notes ?? []), ...failures]
      return {
        ...result,
        ...(saved.length > 0 && { downloads: saved }),
        ...(notes.length > 0 && { notes }),
      }
    }
    return { send, run }
  }

  return {
    running:
      <Name extends CommandName & keyof Results>(name: Name): Handler<Name> =>
      (ctx, args) =>
        connect(ctx).run({ name, args } as Command) as Promise<Results[Name]>,

    async upload(ctx: ToolContext, { files: refs, ...target }: ToolArgs<'upload'>) {
      const { send, run } = connect(ctx)
      const files = await Promise.all(refs.map((ref) => openFile(ctx, ref)))
      const chosen = await run({ name: 'choose', args: { ...target, count: files.length } })
      const upload = String(chosen.upload)
      try {
        for (const [index, file] of files.entries()) await sendFile(send, upload, index, file)
        // A page compares the type with its own list, which has no parameters.
        const details = files.map(({ name, type }) => ({ name, type: type.replace(/;.*/, '') }))
        const args = { upload, files: details, dialog: target.dialog }
        return (await run({ name: 'attach', args })) as Results['upload']
      } finally {
        await send({ action: 'end', id: upload }).catch(ignore)
      }
    },
  }
}

import { shownUrl } from '@workbench/remote-mcp'
import { Command } from 'commander'
import { commandActor } from '../activity/actors.ts'
import { printTable } from '../cli/support.ts'
import { importCommand } from '../import/command.ts'
import { toolChangeCommands } from '../tool-changes/commands.ts'
import { withRemote } from './with-remote.ts'

interface AddOptions {
  header?: string[]
  clientId?: string
  clientSecret?: string
  issuer?: string
}

const collect = (value: string, earlier: string[] = []) => [...earlier, value]

function serverCommand() {
  const command = new Command('server').description('Manage the remote MCP servers for everyone')

  command
    .command('add <name> <url>')
    .description('Add a server')
    .option('--header <"Name: value">', 'send this with every request; may be repeated', collect)
    .option('--client-id <id>', 'of an OAuth app made with the vendor')
    .option('--client-secret <secret>', 'of that app')
    .option('--issuer <url>', 'the issuer to expect, where its metadata names another')
    .action((name: string, url: string, { header, clientId, clientSecret, issuer }: AddOptions) =>
      withRemote(async (remote, _data, publicUrl) => {
        const app = clientId || clientSecret ? { clientId: clientId ?? '', clientSecret } : null
        const input = { name, url, headers: header, app, issuer, shared: true }
        const added = await remote.servers.add(commandActor(), input)
        const page = `${publicUrl}/integrations/${added.name}`
        console.log(`Added ${added.name}. If it needs a sign-in, each person does that at ${page}`)
        if (app) console.log(`The OAuth app needs the callback URL ${remote.callbackUrl}`)
      }),
    )

  command.addCommand(importCommand())
  for (const more of toolChangeCommands()) command.addCommand(more)

  command
    .command('list')
    .description('List the servers, with the names of their headers')
    .action(() =>
      withRemote(async (remote, { toolChanges }) => {
        const rows = (await remote.servers.list()).map(async (server) => [
          server.name,
          shownUrl(server.spec.url),
          Object.keys(server.spec.headers).join(','),
          server.spec.app?.clientId ?? '',
          [...(await toolChanges.of(server)).effects].map((pair) => pair.join('=')).join(','),
        ])
        printTable(['NAME', 'URL', 'HEADERS', 'OAUTH APP', 'EFFECTS'], await Promise.all(rows))
      }),
    )

  command
    .command('remove <name>')
    .description("Remove a server, and everyone's sign-ins to it")
    .action((name: string) =>
      withRemote(async (remote) => {
        await remote.servers.remove(commandActor(), name)
        console.log(`Removed ${name}.`)
      }),
    )
  return command
}

export const remoteCommands = (): Command[] => [serverCommand()]

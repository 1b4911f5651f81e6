import { createSignIn } from '@workbench/people'
import { Command } from 'commander'
import { commandActor } from '../activity/actors.ts'
import { printTable, showTime, withData } from '../cli/support.ts'
import { invalidSettings } from '../config/fields.ts'
import { publicUrlOf } from '../config/settings.ts'
import { loginUrl } from './portal-urls.ts'

const setSuspended = (suspended: boolean) => (email: string) =>
  withData(async ({ users, store, emit }) => {
    const user = await users.byEmail(email)
    await createSignIn({ users, store, emit }).accounts.change(
      user.id,
      { suspended },
      commandActor(),
    )
    console.log(`${suspended ? 'Suspended' : 'Resumed'} ${user.email}.`)
  })

export function userCommand() {
  const command = new Command('user').description('Manage people')

  command
    .command('add <email>')
    .description('Add a person')
    .option('--admin', 'let them manage people, OAuth apps and plugins')
    .action((email: string, options: { admin?: boolean }) =>
      withData(async ({ users }) => {
        const user = await users.add(email, options, commandActor())
        console.log(`Added ${user.email}.`)
      }),
    )

  command
    .command('list')
    .description('List everyone')
    .action(() =>
      withData(async ({ users }) => {
        const rows = (await users.list()).map((user) => [
          user.email,
          user.admin ? 'admin' : 'member',
          user.suspended ? 'suspended' : 'active',
          showTime(user.createdAt),
        ])
        printTable(['EMAIL', 'ROLE', 'STATUS', 'ADDED'], rows)
      }),
    )

  command
    .command('suspend <email>')
    .description('Stop their sessions, keys and grants')
    .action(setSuspended(true))
  command.command('resume <email>').description('End a suspension').action(setSuspended(false))

  command
    .command('unlink <email>')
    .description(
      'Forget their OIDC identity, so that the next one with this email gets the account',
    )
    .action((email: string) =>
      withData(async ({ users, store, emit }) => {
        const user = await users.byEmail(email)
        await createSignIn({ users, store, emit }).accounts.unbind(user.id, commandActor())
        console.log(`Unlinked ${user.email}.`)
      }),
    )

  command
    .command('remove <email>')
    .description('Delete a person and all that they stored')
    .action((email: string) =>
      withData(async ({ users }) => {
        const user = await users.byEmail(email)
        await users.remove(user.id, commandActor())
        console.log(`Removed ${user.email}.`)
      }),
    )
  return command
}

export const loginLinkCommand = () =>
  new Command('login-link')
    .description('Print a link that signs a person in, once, within 15 minutes')
    .argument('<email>')
    .action((email: string) =>
      withData(async ({ users, store, emit }, settings) => {
        if (settings.PORT === 0 && !settings.SERVER_PUBLIC_URL) {
          throw invalidSettings('PORT: A link needs the port that the server bound.')
        }
        const user = await users.byEmail(email)
        const signIn = createSignIn({ users, store, emit })
        const { token } = await signIn.linkFromOperator(commandActor(user), user.id)
        console.log(loginUrl(publicUrlOf(settings), token))
      }),
    )

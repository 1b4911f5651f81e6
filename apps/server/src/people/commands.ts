import { personSubject } from '@workbench/activity'
import { createSignIn } from '@workbench/people'
import { Command } from 'commander'
import { recordCommand } from '../activity/from-command.ts'
import { printTable, showTime, withData } from '../cli/support.ts'
import { invalidSettings } from '../config/fields.ts'
import { publicUrlOf } from '../config/settings.ts'
import { loginUrl } from './portal-urls.ts'

const setSuspended = (suspended: boolean) => (email: string) =>
  withData(async ({ users, store }) => {
    const user = await users.byEmail(email)
    await createSignIn({ users, store }).accounts.change(user.id, { suspended })
    const subject = personSubject(user.email, { suspended })
    await recordCommand({ store }, { action: 'person.changed', subject })
    console.log(`${suspended ? 'Suspended' : 'Resumed'} ${user.email}.`)
  })

export function userCommand() {
  const command = new Command('user').description('Manage people')

  command
    .command('add <email>')
    .description('Add a person')
    .option('--admin', 'let them manage people, OAuth apps and plugins')
    .action((email: string, options: { admin?: boolean }) =>
      withData(async ({ users, store }) => {
        const user = await users.add(email, options)
        const subject = personSubject(user.email, { admin: user.admin })
        await recordCommand({ store }, { action: 'person.added', subject })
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
      withData(async ({ users, store }) => {
        const user = await users.byEmail(email)
        await createSignIn({ users, store }).accounts.unbind(user.id)
        const subject = personSubject(user.email, { linked: false })
        await recordCommand({ store }, { action: 'person.changed', subject })
        console.log(`Unlinked ${user.email}.`)
      }),
    )

  command
    .command('remove <email>')
    .description('Delete a person and all that they stored')
    .action((email: string) =>
      withData(async ({ users, store }) => {
        const user = await users.byEmail(email)
        await users.remove(user.id)
        await recordCommand({ store }, { action: 'person.removed', subject: user.email })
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
      withData(async ({ users, store }, settings) => {
        if (settings.PORT === 0 && !settings.SERVER_PUBLIC_URL) {
          throw invalidSettings('PORT: A link needs the port that the server bound.')
        }
        const user = await users.byEmail(email)
        const { token } = await createSignIn({ users, store }).links.issue(user.id)
        await recordCommand({ store }, { action: 'person.link', subject: user.email }, user)
        console.log(loginUrl(publicUrlOf(settings), token))
      }),
    )

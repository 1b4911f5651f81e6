import { createSignIn } from '@workbench/people'
import { Command } from 'commander'
import { recordCommand } from '../activity/from-command.ts'
import { withData } from '../cli/support.ts'
import { invalidSettings } from '../config/fields.ts'
import { publicUrlOf } from '../config/settings.ts'
import { loginUrl } from './login-url.ts'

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

import {
  AGENT_CLIENTS,
  type AgentClient,
  agentConfig,
  gatewayEntries,
  KEY_PLACEHOLDER,
} from '@workbench/agent-auth'
import { Argument, Command } from 'commander'
import { withRemote } from '../remote/with-remote.ts'

interface Options {
  withKey?: boolean
  relays?: boolean
  user?: string
}

export const configCommand = () =>
  new Command('agent-config')
    .description("Print the text that adds workbench to an agent's configuration")
    .addArgument(new Argument('<client>', 'the agent').choices(AGENT_CLIENTS))
    .option('--with-key', 'send an API key instead of signing in')
    .option('--relays', 'give each remote server an entry of its own')
    .option(
      '--user <email>',
      "whose remote servers and sign-ins to go by (default: the first admin's)",
    )
    .action((client: AgentClient, { withKey, relays = false, user }: Options) =>
      withRemote(async (remote, { users }, publicUrl) => {
        const person = user
          ? await users.byEmail(user)
          : (await users.list()).find((it) => it.admin)
        const remotes = person && (await remote.configEntries(person.id, { relays }))
        const config = agentConfig(client, gatewayEntries(publicUrl, remotes))
        const keyStep = `Replace ${KEY_PLACEHOLDER} with a key from "workbench key create".`
        // Standard output holds the text alone, so that it can be piped.
        console.error(`${config.where} ${withKey ? keyStep : config.signIn}\n`)
        console.log(withKey ? config.textWithKey : config.text)
      }),
    )

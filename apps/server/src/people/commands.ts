import { loginLinkCommand } from './login-link-command.ts'
import { userCommand } from './user-command.ts'

export const peopleCommands = () => [userCommand(), loginLinkCommand()]

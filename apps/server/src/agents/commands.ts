import { configCommand } from './config-command.ts'
import { keyCommand } from './key-command.ts'

export const agentsCommands = () => [keyCommand(), configCommand()]

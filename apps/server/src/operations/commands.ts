import { backupCommand } from './backup-command.ts'
import { doctorCommand } from './doctor/command.ts'
import { rotateKeyCommand } from './rotate-key-command.ts'
import { serviceCommand } from './service-command.ts'
import { stdioCommand } from './stdio-command.ts'

export const operationsCommands = () => [
  stdioCommand(),
  serviceCommand(),
  doctorCommand(),
  backupCommand(),
  rotateKeyCommand(),
]

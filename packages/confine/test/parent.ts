// Stands for workbench: it starts the commands that it is given, and passes their output on.
import { createRunner } from '../src/index.ts'

const { options, commands } = JSON.parse(process.argv[2])
const runner = createRunner(options)
for (const command of commands) {
  const child = await runner.start(command)
  child.stdout.pipe(process.stdout)
  child.stderr.pipe(process.stderr)
}

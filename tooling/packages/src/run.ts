import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

/** A program that this package depends on. */
export const tool = (name: string) =>
  join(fileURLToPath(new URL('../node_modules/.bin', import.meta.url)), name)

// `npm run` hands down this checkout's settings, and pnpm's shims its node_modules.
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_PATH$)/.test(name)),
  ),
  NO_COLOR: '1',
}

/** Returns what the program printed. If it fails, so does this, with all of its output. */
export function run(cwd: string, command: string, ...args: string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(command, args, { cwd, env, timeout: 300_000 }, (error, stdout) => {
      if (error) reject(new Error(`${error.message}\n${stdout}`.trim()))
      else resolve(stdout)
    })
  })
}

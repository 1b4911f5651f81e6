import { resolve } from 'node:path'
import { selectLibraries, unscoped, withDependencies } from './libraries.ts'
import { pack, tarballOf } from './pack.ts'

const USAGE = 'Usage: npm run pack:libraries -- <directory> [library…]'

const [target, ...wanted] = process.argv.slice(2)
try {
  if (!target) throw new Error(USAGE)
  if (selectLibraries([]).includes(unscoped(target))) {
    throw new Error(`"${target}" is a library. Name the directory first.\n${USAGE}`)
  }
  const directory = resolve(process.env.INIT_CWD ?? '.', target)
  const names = withDependencies(selectLibraries(wanted))
  await pack(names, directory)
  for (const name of names) console.log(tarballOf(name, directory))
} catch (error) {
  console.error(error instanceof Error ? error.message : error)
  process.exitCode = 1
}

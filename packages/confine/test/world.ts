import { execFileSync } from 'node:child_process'
import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import { createRunner } from '../src/index.ts'

const reason = await createRunner({
  packages: tmpdir(),
  hidden: [],
  environment: process.env,
  egress: {},
}).whyNotConfined()
if (reason && process.env.CI) throw new Error(reason)
export const cannotConfine = reason !== undefined

/** A scratch directory with a person's home and workbench's data, and a runner for it. */
export function createWorld({ environment = {}, egress = {}, hidden = [] } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'confine-')))
  chmodSync(root, 0o755)
  const at = (path) => join(root, path)
  const inWorld = (value) => value?.replaceAll('<root>', root)
  const own = {
    PATH: process.env.PATH,
    HOME: '<root>/person',
    WORKBENCH_ONLY: 'yes',
    ...environment,
  }
  const options = {
    packages: at('app/data/packages'),
    hidden: ['app/data', ...hidden].map(at),
    environment: Object.fromEntries(Object.entries(own).map(([name, it]) => [name, inWorld(it)])),
    egress,
  }
  const runner = createRunner(options)
  const refused = []
  const progress = []
  const children = []
  onTestFinished(async () => {
    await Promise.all([runner.close(), ...children.map((child) => child.stop())])
    rmSync(root, { recursive: true, force: true })
  })

  function write(files, mode = 0o644) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(at(path)), { recursive: true })
      writeFileSync(at(path), inWorld(content), { mode })
    }
  }
  write({ 'app/data/key': 'the key', 'person/diary': 'dear diary' })

  const commandOf = (given) => ({
    ...{ command: 'sh', args: [], env: {}, secrets: [], mounts: [], allowHosts: [] },
    ...{ confined: true, home: at('app/data/homes/one'), ...given },
  })

  async function start(given) {
    const child = await runner.start(commandOf(given), {
      onRefused: (target, why) => refused.push(`${target} ${why}`),
      onProgress: (line) => progress.push(line),
    })
    children.push(child)
    return child
  }

  /** Runs a command to its end, and gives its output. Any output on standard error is a failure. */
  async function run(given) {
    const child = await start(given)
    const [output, errors] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      child.exited,
    ])
    if (errors) throw new Error(errors)
    return output.trim()
  }

  return {
    ...{ root, at, write, options, runner, refused, progress, commandOf, start, run },
    /** Another runner on the same directories. */
    runnerWith: (changes) => createRunner({ ...options, ...changes }),
    sh: (script, given) => run({ args: ['-c', inWorld(script)], ...given }),
    /** Runs an async function in Node, with `input`, and gives its result. */
    async node(work, input, given) {
      const script = `(${work})(${JSON.stringify(input)}).then((it) => process.stdout.write(JSON.stringify(it), () => process.exit()))`
      return JSON.parse(await run({ command: process.execPath, args: ['-e', script], ...given }))
    },
  }
}

/** A shell script that prints those of the paths that can be read, and are not empty. */
export const readable = (...paths) =>
  `for path in ${paths.join(' ')}; do [ -n "$(head -c1 $path 2>/dev/null)" ] && echo $path; done; :`

/** A self-signed certificate that OpenSSL made, for a stand-in's https server. */
export function certificateFor(world, ...names) {
  const [key, cert] = [world.at(`${names[0]}.key`), world.at(`${names[0]}.pem`)]
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=stand-in'
  const extension = `subjectAltName=${names.map((name) => `DNS:${name}`)}`
  execFileSync(
    'openssl',
    [...request.split(' '), '-addext', extension, '-keyout', key, '-out', cert],
    { stdio: 'pipe' },
  )
  return { file: cert, key: readFileSync(key), cert: readFileSync(cert) }
}

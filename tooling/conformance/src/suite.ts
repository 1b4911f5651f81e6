import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parse } from 'yaml'
import { z } from 'zod'

const PACKAGE = fileURLToPath(new URL('..', import.meta.url))
const SUITE = join(PACKAGE, 'node_modules/@modelcontextprotocol/conformance')
const RUN_TIMEOUT_MS = 5 * 60_000

export const VERSIONS = ['2026-07-28', '2025-11-25'] as const
export type Version = (typeof VERSIONS)[number]

const check = z.object({
  id: z.string(),
  status: z.string(),
  description: z.string().optional(),
  errorMessage: z.string().optional(),
})
export type Check = z.infer<typeof check>
/** Checks by scenario. */
export type Results = Map<string, Check[]>

/** The scenarios that the suite scores for a version. */
export function scored(version: Version) {
  const text = readFileSync(join(SUITE, 'requirements', `${version}.yaml`), 'utf8')
  return z.object({ client: z.array(z.string()), server: z.array(z.string()) }).parse(parse(text))
}

/** The suite needs Node 22 or later, though workbench does not. */
export function findNode(named?: string): string {
  if (Number.parseInt(process.versions.node, 10) >= 22) return process.execPath
  const advice =
    'Set CONFORMANCE_NODE to the path of one. `micromamba create -p ./node24 -c conda-forge nodejs=24` puts it at ./node24/bin/node.'
  if (!named) throw new Error(`The suite needs Node 22 or later, not ${process.version}. ${advice}`)
  const version = execFileSync(named, ['-p', 'process.versions.node'], { encoding: 'utf8' }).trim()
  if (Number.parseInt(version, 10) >= 22) return named
  throw new Error(`${named} is Node ${version}, and the suite needs 22 or later. ${advice}`)
}

export type Suite = ReturnType<typeof createSuite>

export function createSuite(node: string, resultsDir: string) {
  /** Runs the suite's command. Its output and checks stay in the folder `label`. */
  return async (label: string, args: string[], onOutput?: (soFar: string) => void) => {
    const dir = join(resultsDir, label)
    mkdirSync(dir, { recursive: true })
    const command = [join(SUITE, 'dist/index.js'), ...args, '--output-dir', dir]
    const child = spawn(node, command, { cwd: PACKAGE, timeout: RUN_TIMEOUT_MS })
    let output = ''
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => {
        output += text
        onOutput?.(output)
      })
    }
    const [code] = await once(child, 'close')
    writeFileSync(join(dir, 'output.txt'), output)
    return { ok: code === 0, results: readResults(dir, args[0]) }
  }
}

/** Each scenario has a folder `<prefix><scenario>-<time>`. */
function readResults(dir: string, mode?: string): Results {
  const prefix = mode === 'client' ? /^/ : /^(authorization-)?server-|^authorization-/
  const files = readdirSync(dir, { recursive: true, encoding: 'utf8' })
  return new Map(
    files
      .filter((file) => basename(file) === 'checks.json')
      .map((file) => [
        dirname(file)
          .replace(prefix, '')
          .replace(/-\d{4}-\d\d-\d\dT[^/]*$/, ''),
        z.array(check).parse(JSON.parse(readFileSync(join(dir, file), 'utf8'))),
      ]),
  )
}

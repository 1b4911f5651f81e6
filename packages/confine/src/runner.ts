import { resolve } from 'node:path'
import { messageOf, unlessAborted } from '@workbench/common'
import type { Tools } from './bubblewrap.ts'
import { failed } from './errors.ts'
import { checkMount } from './files/view.ts'
import { createLaunch } from './launch.ts'
import { createPackages } from './packages/packages.ts'
import { createPrivateCopy } from './packages/private-copy.ts'
import { placeholderFor, type TiedSecret } from './placeholders.ts'
import { probe } from './probe.ts'
import type { Command, Runner, RunnerOptions, StartOptions } from './types.ts'

/** A failed probe is repeated after this long, so that installing bubblewrap needs no restart. */
const REPROBE_MS = 5000

export function createWorkingRunner(options: RunnerOptions): Runner {
  const directory = resolve(options.packages)
  const hidden = [...options.hidden, directory]
  const launch = createLaunch({ ...options, hidden })
  const packages = createPackages(directory, options.environment, launch)
  const privateCopy = createPrivateCopy(launch)
  let probed: Promise<Tools | string> | undefined

  function probeOnce() {
    probed ??= probe(options.environment).then((outcome) => {
      if (typeof outcome === 'string') setTimeout(() => (probed = undefined), REPROBE_MS).unref()
      return outcome
    })
    return probed
  }

  async function prepare(command: Parameters<Runner['fetchPackage']>[0], listeners: StartOptions) {
    const tools = command.confined ? await probeOnce() : undefined
    if (typeof tools === 'string') throw failed(`The command cannot be confined. ${tools}`)
    const kept = await unlessAborted(listeners.signal, packages.get(command, tools, listeners))
    return { tools, kept }
  }

  return {
    async whyNotConfined() {
      const outcome = await probeOnce()
      return typeof outcome === 'string' ? outcome : undefined
    },

    checkMount: async (mount) => ({ ...mount, real: (await checkMount(mount, hidden)).real }),

    async fetchPackage(command, listeners = {}) {
      await prepare(command, listeners)
    },

    async start(command, listeners = {}) {
      try {
        const { tools, kept } = await prepare(command, listeners)
        const home = resolve(command.home)
        const tied = tools ? tiedSecrets(command) : []
        const values = [
          ...command.secrets.map(({ name, value }) => [name, value]),
          ...tied.map(({ name, placeholder }) => [name, placeholder]),
        ]
        const job = {
          command: command.command,
          args: kept?.args ?? command.args,
          env: command.env,
          values: Object.fromEntries(values),
          tied,
          mounts: command.mounts,
          own: kept ? [{ path: kept.directory, writable: false }] : [],
          reads: [],
          runs: [],
          path: kept?.path ?? [],
          allowHosts: command.allowHosts,
          tools,
          home,
          cwd: resolve(home, command.cwd ?? '.'),
        }
        if (kept) job.command = await privateCopy(kept, job, listeners.signal)
        return await launch(job, listeners)
      } catch (error) {
        listeners.signal?.throwIfAborted()
        throw failed(messageOf(error))
      }
    },

    close: packages.close,
  }
}

function tiedSecrets({ secrets, home }: Command): TiedSecret[] {
  return secrets
    .filter(({ value, hosts }) => value !== '' && hosts.length > 0)
    .map((secret) => ({
      ...secret,
      placeholder: placeholderFor(secret.value, `${home}\0${secret.name}`),
    }))
}

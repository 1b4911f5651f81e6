import { access, constants, readdir, readlink } from 'node:fs/promises'
import { dirname, isAbsolute, join } from 'node:path'
import { failed, invalid } from '../errors.ts'
import type { Mount } from '../types.ts'
import { ancestorsOf, isWithin, type Link, type Trace, trace } from './paths.ts'
import { BUNDLE_LINKS, SYSTEM_SECRETS, systemPaths } from './system.ts'

/** The sandbox has its own of these. */
const RESERVED = /^\/(etc|(proc|sys|dev)(\/.*)?)?$/
/** bubblewrap takes 9,000 arguments, and an entry needs three. */
const MAX_LISTED = 2000

export interface View {
  /** Chosen by an admin. */
  mounts: Mount[]
  /** The command's home and package, which are shown although they lie in a hidden directory. */
  own: Mount[]
  /** Shown read-only, where they exist. */
  runtime: Trace[]
  hidden: string[]
  personalHome: string
  /** If nothing shows it, it is an empty directory. */
  cwd: string
}

/** `empty` is a read-only directory that holds only what is mounted in it. */
type Layer = 'readable' | 'writable' | 'empty' | 'scratch' | 'blank'

export async function checkMount(mount: Mount, hidden: string[]): Promise<Trace> {
  const { path, writable } = mount
  const refuse = (cause: string) => invalid(`${path} cannot be mounted: ${cause}.`)
  if (!isAbsolute(path) || path.includes('\0')) throw refuse('write its whole path, from /')
  const found = await trace(path)
  if (RESERVED.test(found.real)) {
    throw refuse("the sandbox has its own. Mount only the server's files, or run it unconfined")
  }
  for (const { real, stats } of await Promise.all(hidden.map(trace))) {
    if (stats && isWithin(found.real, real)) throw refuse("it is part of workbench's own data")
  }
  if (!found.stats) throw refuse('it does not exist on the machine that workbench runs on')
  // Any server with a writable mount above this path can put a link in its place.
  if (mount.real && mount.real !== found.real) {
    throw refuse(
      'a link now leads it to another place than when it was added. If that is meant, an admin can remove the mount and add it again',
    )
  }
  await access(found.real, constants.R_OK | (writable ? constants.W_OK : 0)).catch(() => {
    throw refuse(`workbench itself may not ${writable ? 'write to' : 'read'} it`)
  })
  return found
}

/**
 * bubblewrap's options for a view. Everything is mounted at its real path, with the links that lead
 * there made again, so a hidden path has only one place at which it could show.
 */
export async function mountOptions(view: View): Promise<string[]> {
  const layers = new Map<string, Layer>([['/tmp', 'scratch']])
  const links: Link[] = []
  const layerAt = (path: string) =>
    [path, ...ancestorsOf(path)].map((it) => layers.get(it)).find(Boolean)
  const isShown = (path: string) => ['readable', 'writable'].includes(layerAt(path) ?? '')
  function show(found: Trace, writable: boolean) {
    layers.set(found.real, writable ? 'writable' : 'readable')
    links.push(...found.links)
  }

  const hidden = await Promise.all(view.hidden.map(trace))
  const isHidden = (path: string) => hidden.some(({ real }) => isWithin(path, real))
  for (const mount of view.mounts) show(await checkMount(mount, view.hidden), mount.writable)

  const runtime = [...(await Promise.all((await systemPaths()).map(trace))), ...view.runtime]
  for (const found of runtime.sort((a, b) => a.real.length - b.real.length)) {
    if (!found.stats || found.real === '/' || isHidden(found.real)) continue
    if (isShown(found.real)) links.push(...found.links)
    else show(found, false)
    // Some systems keep homes under /usr.
    const holdsHome = found.real === '/usr' && /^\/usr\/(?!s?bin$)/.test(view.personalHome)
    if (holdsHome && !layers.has(view.personalHome)) layers.set(view.personalHome, 'empty')
  }

  /**
   * Replaces a directory with a fixed list of its entries, less the hidden ones. Covering a file
   * would not do: the cover drops when an editor replaces the file, and a missing one has no cover.
   */
  async function freeze(directory: string) {
    const layer = layerAt(directory)
    if (layer !== 'readable' && layer !== 'writable') return
    const entries = await readdir(directory, { withFileTypes: true })
    if (entries.length > MAX_LISTED) {
      throw failed(
        `${directory} holds a file of workbench's among too many others to hide it. Mount less, or move that file.`,
      )
    }
    layers.set(directory, 'empty')
    for (const entry of entries) {
      const path = join(directory, entry.name)
      if (entry.isSymbolicLink()) links.push({ path, target: await readlink(path) })
      else if (!isHidden(path) && !layers.has(path)) layers.set(path, layer)
    }
  }

  for (const { real, stats, links: leading } of hidden.sort(
    (a, b) => a.real.length - b.real.length,
  )) {
    if (!stats?.isDirectory()) await freeze(dirname(real))
    else if (isShown(real)) layers.set(real, 'empty')
    // A command that could replace a link would choose what workbench reads there next.
    for (const { path } of leading) if (layerAt(path) === 'writable') await freeze(dirname(path))
  }
  for (const { real, stats } of await Promise.all(SYSTEM_SECRETS.map(trace))) {
    if (stats && isShown(real)) layers.set(real, 'blank')
  }
  for (const { path, writable } of view.own) show(await trace(path), writable)

  const cwd = await trace(view.cwd)
  links.push(...cwd.links)
  links.push(...BUNDLE_LINKS.filter(({ path }) => !links.some((link) => isWithin(path, link.path))))

  // Renaming a directory above a hidden path would bring that path out at the next start. A mount
  // point cannot be renamed, so each such directory becomes one.
  for (const path of [...layers.keys()]) {
    for (const above of ancestorsOf(path)) {
      if (layerAt(above) === 'writable') layers.set(above, 'writable')
    }
  }

  const ordered = [...layers].sort(([a], [b]) => a.length - b.length)
  const missing = new Map(
    links.filter(({ path }) => !isShown(path)).map((it) => [it.path, it.target]),
  )
  return [
    ...ordered.flatMap(([path, layer]) => OPTIONS[layer](path)),
    ...(isShown(cwd.real) ? [] : ['--dir', cwd.real]),
    ...[...missing].flatMap(([path, target]) => ['--symlink', target, path]),
    ...ordered.flatMap(([path, layer]) => (layer === 'empty' ? ['--remount-ro', path] : [])),
  ]
}

const OPTIONS: Record<Layer, (path: string) => string[]> = {
  readable: (path) => ['--ro-bind-try', path, path],
  writable: (path) => ['--bind-try', path, path],
  empty: (path) => ['--tmpfs', path],
  scratch: (path) => ['--tmpfs', path],
  blank: (path) => ['--dev-bind', '/dev/null', path],
}

import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join, relative } from 'node:path'
import { root } from './run.mjs'

const read = (dir, file) => readFileSync(join(dir, file), 'utf8').trim()
const manifestOf = (dir) => JSON.parse(read(dir, 'package.json'))
const isPackage = (dir) => existsSync(join(dir, 'package.json'))

/** The licences of the packages that the build bundles, most of which ask to go with their code. */
export function bundledLicences() {
  const shipped = ['apps', 'plugins'].flatMap((parent) =>
    readdirSync(join(root, parent)).map((name) => join(root, parent, name)),
  )
  const found = new Set(shipped.filter(isPackage))
  for (const dir of found) {
    for (const name of Object.keys(manifestOf(dir).dependencies ?? {})) found.add(locate(name, dir))
  }
  return [...found]
    .filter((dir) => relative(root, dir).startsWith('node_modules'))
    .map(noticeOf)
    .sort()
    .join(`\n\n${'-'.repeat(80)}\n\n`)
}

function locate(name, from) {
  // The slash keeps a package that shares its name with one of Node's own from being taken for it.
  const places = createRequire(join(from, 'package.json')).resolve.paths(`${name}/`)
  return realpathSync(places.map((place) => join(place, name)).find(isPackage))
}

function noticeOf(dir) {
  const { name, version, license } = manifestOf(dir)
  const files = readdirSync(dir).filter((file) => /^(licen[cs]e|notice)/i.test(file))
  return [`${name} ${version} (${license})`, ...files.map((file) => read(dir, file))].join('\n\n')
}

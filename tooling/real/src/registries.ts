import { execFileSync } from 'node:child_process'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { type Service, startService } from '@workbench/fixtures/http'

/** Writes files under `folder`, runs an archiver there, and gives the archive. */
export function pack(
  folder: string,
  files: Record<string, string>,
  ...[program, ...args]: [string, ...string[]]
) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), content)
  }
  execFileSync(program, args, { cwd: folder })
  return readFileSync(join(folder, 'archive'))
}

/** Serves paths to requests with the right `Authorization`. */
function serve(
  authorization: string,
  replies: (url: string) => Record<string, [type: string, body: string | Buffer]>,
) {
  return startService(({ url, headers }, response) => {
    if (headers.authorization !== authorization) return response.writeHead(401).end()
    const [type, body] = replies(`http://${headers.host}`)[decodeURIComponent(url)] ?? []
    return type ? response.setHeader('content-type', type).end(body) : response.writeHead(404).end()
  })
}

/** A private npm registry with one package, whose scripts are `main.js` and `install.js`. */
export function startNpmRegistry(
  folder: string,
  token: string,
  scripts: { main: string; install: string },
): Promise<Service> {
  const manifest = {
    name: '@acme/tool',
    version: '1.0.0',
    bin: { 'acme-tool': 'main.js' },
    scripts: { postinstall: 'node install.js' },
  }
  const files = {
    'package/package.json': JSON.stringify(manifest),
    'package/main.js': `#!/usr/bin/env node\n${scripts.main}`,
    'package/install.js': scripts.install,
  }
  const tarball = pack(folder, files, 'tar', '-czf', 'archive', 'package')
  return serve(`Bearer ${token}`, (url) => {
    const versions = { '1.0.0': { ...manifest, dist: { tarball: `${url}/tool.tgz` } } }
    const packument = { name: manifest.name, 'dist-tags': { latest: '1.0.0' }, versions }
    return {
      '/@acme/tool': ['application/json', JSON.stringify(packument)],
      '/tool.tgz': ['application/octet-stream', tarball],
    }
  })
}

/** A private Python index. Each package is one module, with a `main` that is its program. */
export function startPythonIndex(
  folder: string,
  login: string,
  modules: Record<string, string>,
): Promise<Service> {
  const replies: Record<string, [string, string | Buffer]> = {}
  for (const [name, source] of Object.entries(modules)) {
    const module = name.replaceAll('-', '_')
    const info = `${module}-1.0.dist-info`
    const files = {
      [`${module}.py`]: source,
      [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: 1.0\n`,
      [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
      [`${info}/entry_points.txt`]: `[console_scripts]\n${name} = ${module}:main\n`,
      [`${info}/RECORD`]: '',
    }
    const wheel = `${module}-1.0-py3-none-any.whl`
    const bytes = pack(
      join(folder, name),
      files,
      'python3',
      '-m',
      'zipfile',
      '-c',
      'archive',
      `${module}.py`,
      info,
    )
    replies[`/simple/${name}/`] = ['text/html', `<a href="/${wheel}">${wheel}</a>`]
    replies[`/${wheel}`] = ['application/zip', bytes]
  }
  return serve(`Basic ${Buffer.from(login).toString('base64')}`, () => replies)
}

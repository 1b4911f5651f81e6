import { cpSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor'
import { readManifest } from './libraries.ts'

/** The public API of a package installed in `project`: each entry, and every type that it leads to. */
export function apiReport(project: string, name: string): string {
  // api-extractor does not look into files under node_modules.
  const dir = join(project, 'subject')
  cpSync(join(project, 'node_modules', name), dir, { recursive: true })
  const sections = Object.entries(readManifest(dir).exports).map(([entry, file]) => {
    const declarations = join(dir, file.replace(/\.js$/, '.d.ts'))
    return `// import '${posix.join(name, entry)}'\n\n${extract(project, dir, declarations)}\n`
  })
  return sections.join('\n')
}

function extract(project: string, dir: string, declarations: string): string {
  const config = ExtractorConfig.prepare({
    configObject: {
      projectFolder: dir,
      mainEntryPointFilePath: declarations,
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          compilerOptions: { target: 'es2023', module: 'nodenext', types: ['node'] },
          files: [declarations],
        },
      },
      apiReport: {
        enabled: true,
        includeForgottenExports: true,
        reportFileName: 'entry',
        reportFolder: project,
        reportTempFolder: project,
      },
    },
    configObjectFullPath: undefined,
    packageJsonFullPath: join(dir, 'package.json'),
  })
  Extractor.invoke(config, {
    localBuild: true,
    messageCallback(message) {
      message.handled = true
    },
  })
  const report = readFileSync(join(project, 'entry.api.md'), 'utf8')
  if (/ from '\./.test(report))
    throw new Error(`${declarations} has an import that was not followed.`)
  // Comments go, so that writing a doc comment is no change to the API.
  return report
    .slice(report.indexOf('```ts') + '```ts'.length, report.lastIndexOf('```'))
    .replace(/^ *\/\/.*\n/gm, '')
    .trim()
}

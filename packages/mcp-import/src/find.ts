import { readFileSync } from 'node:fs'
import { basename, dirname, join, normalize, resolve, sep } from 'node:path'
import { isCodedError, messageOf } from '@workbench/common'
import { CLIENTS, type Client } from './clients.ts'
import { invalidFile } from './errors.ts'
import type { Machine } from './machine.ts'
import { type Listed, listEntries, type Source } from './read/entries.ts'

const ALL: Client[] = Object.values(CLIENTS)

function read(path: string) {
  try {
    return readFileSync(path, 'utf8')
  } catch (error) {
    throw invalidFile(`Cannot read ${path}: ${messageOf(error)}`)
  }
}

const userFilesOf = (client: Client, machine: Machine) =>
  client.userFiles(machine).map((path) => resolve(machine.cwd, path))

function sourceAt(path: string, machine: Machine, client?: Client, project?: string): Source {
  // A project's servers can be turned off for all projects, and the other way round.
  const others = client && [
    ...(client.settingsFiles?.(machine, project ?? machine.cwd) ?? []),
    ...(project ? userFilesOf(client, machine) : []),
  ]
  const settings = [...new Set(others)]
    .filter((name) => name !== path && machine.kindOf(name) === 'file')
    .map((name) => ({ name, text: read(name) }))
  return { path, client, project, settings, text: read(path) }
}

/** A file that the person named. Its path tells whose it is, and which project it is for. */
export function namedSource(file: string, machine: Machine): Source {
  const path = resolve(machine.cwd, file)
  const owner = ALL.find((client) => userFilesOf(client, machine).includes(path))
  if (owner) return sourceAt(path, machine, owner)

  for (const client of ALL) {
    const name = client.projectFiles.findLast((it) => path.endsWith(sep + normalize(it)))
    if (name) return sourceAt(path, machine, client, resolve(path.slice(0, -name.length)))
  }
  // A copy of a file that only one agent has, such as claude_desktop_config.json.
  const isOwnName = !/^(mcp|settings|config)\.json$/.test(basename(path))
  const byName = ALL.find((it) =>
    it.userFiles(machine).some((own) => basename(own) === basename(path)),
  )
  return sourceAt(path, machine, isOwnName ? byName : undefined, dirname(path))
}

export interface Found {
  entries: Listed[]
  /** A file that cannot be read does not keep the others from being imported. */
  unreadable: { path: string; reason: string }[]
}

/** The servers in every agent's files for all projects, and for the current directory. */
export function findEntries(machine: Machine): Found {
  const found: Found = { entries: [], unreadable: [] }
  const seen = new Set<string>()

  function look(path: string, client: Client, project?: string) {
    // In the home directory, a project's file and the one for all projects are the same file.
    if (seen.has(path) || machine.kindOf(path) !== 'file') return
    seen.add(path)
    try {
      const source = sourceAt(path, machine, client, project)
      if (source.text.trim()) found.entries.push(...listEntries(source))
    } catch (error) {
      if (!isCodedError(error)) throw error
      found.unreadable.push({ path, reason: error.message })
    }
  }

  for (const client of ALL) {
    for (const path of userFilesOf(client, machine)) look(path, client)
    for (const name of client.projectFiles) look(join(machine.cwd, name), client, machine.cwd)
  }
  return found
}

import { CodedError } from '@workbench/common'
import { loadSettings, type Settings } from '../config/settings.ts'
import { type Data, openData } from '../data.ts'

/** Runs a command on the server's database, which may be in use. */
export async function withData(work: (data: Data, settings: Settings) => Promise<void>) {
  const settings = loadSettings()
  const data = await openData(settings)
  try {
    await work(data, settings)
  } finally {
    await data.recorder.close()
    await data.store.close()
  }
}

/** For an option that may be repeated. */
export const collect = (value: string, earlier: string[] = []) => [...earlier, value]

/** The person whom `--user` names, or else the first admin. */
export async function personOf(users: Data['users'], email?: string) {
  const person = email ? await users.byEmail(email) : (await users.list()).find((it) => it.admin)
  if (person) return person
  throw new CodedError('USER_NOT_FOUND', 'There is no admin. Name a person with --user.')
}

export function printTable(header: string[], rows: string[][]) {
  const lines = [header, ...rows]
  const widths = header.map((_, column) =>
    lines.reduce((width, line) => Math.max(width, line[column]?.length ?? 0), 0),
  )
  for (const line of lines) {
    console.log(
      line
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    )
  }
}

export const showTime = (time: number | undefined) =>
  time === undefined ? 'never' : `${new Date(time).toISOString().slice(0, 16)}Z`

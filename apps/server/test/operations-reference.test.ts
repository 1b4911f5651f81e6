import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { createProgram } from '../src/cli/program.ts'
import { SETTING_NAMES } from '../src/config/settings.ts'
import { ERROR_STATUS } from '../src/http/error-codes.ts'

const page = readFileSync(new URL('../../../docs/reference.md', import.meta.url), 'utf8')

/** For each row of the table under `heading`, the code spans of each cell. */
function rowsUnder(heading) {
  const [section] = page.split(`# ${heading}\n`)[1].split('\n#')
  const spansOf = (cell) => [...cell.matchAll(/`([^`]+)`/g)].map(([, span]) => span)
  return section.match(/^\| `.*/gm).map((row) => row.split('|').slice(1).map(spansOf))
}

const commandsIn = (parent, path = []) =>
  parent.commands.flatMap((command) => {
    const words = [...path, command.name()]
    return command.commands.length > 0
      ? commandsIn(command, words)
      : [{ name: words.join(' '), options: command.options }]
  })

const commands = commandsIn(createProgram())

test('the reference names every setting, and no other', () => {
  const named = rowsUnder('Settings').flatMap(([names]) => names)
  const fixed = named.filter((name) => !name.startsWith('<NAME>'))
  expect(fixed.sort()).toEqual([...SETTING_NAMES, 'WORKBENCH_API_KEY'].sort())
})

test('the reference names every command, and no other', () => {
  const named = rowsUnder('Commands').flatMap(([usages]) => usages)
  const withoutArguments = named.map((usage) => usage.replace(/ [<[].*/, ''))
  expect(withoutArguments.sort()).toEqual(commands.map(({ name }) => name).sort())
})

test('the reference names every flag, and no other', () => {
  const named = rowsUnder('Flags').flatMap(([[name], flags]) =>
    flags.map((flag) => `${name} ${flag.split(' ')[0]}`),
  )
  const real = commands.flatMap(({ name, options }) => options.map(({ long }) => `${name} ${long}`))
  expect(named.sort()).toEqual(real.sort())
})

test('the reference gives every code that a caller can get its status, and names no other', () => {
  const [, ...items] = page.split('# Error codes\n')[1].split('\n#')[0].split('\n- **')
  const named = items.flatMap((item) =>
    [...item.matchAll(/`(\w+)`/g)].map(([, code]) => `${code} ${item.slice(0, 3)}`),
  )
  // Any other code with status 500 is sent as INTERNAL_ERROR. Those in lower case are OAuth's.
  const sent = Object.entries(ERROR_STATUS)
    .filter(([code, status]) => status !== 500 && code === code.toUpperCase())
    .map(([code, status]) => `${code} ${status}`)
  expect(named.sort()).toEqual([...sent, 'INTERNAL_ERROR 500', 'TOOL_FAILED 500'].sort())
})

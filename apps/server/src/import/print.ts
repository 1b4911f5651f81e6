import { type ImportReport, printable, type Switched } from '@workbench/mcp-import'

/** Paths and names come from files, and a terminal obeys control characters. */
export const say = (line: string) => console.log(printable(line).trimEnd())

function printSkipped({ skipped }: ImportReport, verb: string) {
  for (const { label, reason } of skipped) say(`${verb} ${label}: ${reason}`)
}

export function printPreview(report: ImportReport) {
  for (const { name, note, details } of report.added) {
    say(`Would add ${name}`)
    for (const [heading, text] of details) say(`  ${heading.padEnd(10)}${text}`)
    if (note) say(`  ${note}`)
  }
  printSkipped(report, 'Would skip')
}

export function printOutcome(report: ImportReport) {
  for (const { name, note = '' } of report.added) say(`Added ${name}. ${note}`)
  printSkipped(report, 'Skipped')
}

export function printSwitched(result: Switched) {
  if ('failure' in result) return say(`Left ${result.path} as it was: ${result.failure}`)
  const { path, removed, kept, backup, next } = result
  say(`Switched ${path} to workbench, in place of ${removed.join(', ')}.`)
  if (kept.length > 0) say(`  It keeps ${kept.join(', ')}.`)
  say(`  The backup is ${backup}`)
  if (next) say(`  ${next}`)
}

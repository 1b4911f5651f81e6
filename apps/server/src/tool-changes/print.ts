import { styleText } from 'node:util'
import type { DiffPart, ToolChange } from '@workbench/mcp-client'

/** As `git diff --word-diff` marks them. In a terminal the colour tells them from a server's own brackets. */
function marked({ kind, text }: DiffPart): string {
  if (kind === 'same') return text
  return kind === 'added' ? styleText('green', `{+${text}+}`) : styleText('red', `[-${text}-]`)
}

/** One tool's change, for a terminal. A server's text is set off, so it cannot pass for another tool. */
export function changeText(change: ToolChange): string {
  const { tool, isNew, formerName, effect, heldEffect, texts } = change
  const lines = [styleText('bold', isNew ? `${tool} (new)` : tool)]
  if (formerName) lines.push(`  It may be ${formerName} under another name.`)
  if (heldEffect) {
    const from = marked({ kind: 'removed', text: heldEffect })
    lines.push(`  Effect: ${from}${marked({ kind: 'added', text: effect })}`)
  } else if (isNew) lines.push(`  Effect: ${effect}`)
  for (const { label, parts } of texts) {
    lines.push(`  ${label}:`, `  | ${parts.map(marked).join('').replaceAll('\n', '\n  | ')}`)
  }
  return lines.join('\n')
}

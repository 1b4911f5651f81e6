import { invalid } from './entry.ts'

/** A break between words, `$'…'`, `'…'`, `"…"`, an escaped character, or plain text. */
const PIECE =
  /(?<gap>(?:[\s;&]|[\\^`](?=\s|$))+)|\$'(?<ansi>(?:[^'\\]|\\.)*)'|'(?<single>[^']*)'|"(?<double>(?:[^"\\`]|[\\`].|"")*)"|\\(?<escaped>.)|(?<plain>[^\s'"\\;&$^`]+|\$(?!')|[\^`])/sy
const ANSI_ESCAPE = /\\(?:x([\da-f]{1,2})|u([\da-f]{4})|([0-7]{1,3})|(.))/gis
const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t' }

const fromAnsi = (text: string) =>
  text.replace(ANSI_ESCAPE, (_, byte, unit, octal, other) =>
    other === undefined
      ? String.fromCharCode(Number.parseInt(byte ?? unit ?? octal, octal ? 8 : 16))
      : (CONTROLS[other] ?? other),
  )

/** Bash, cmd and PowerShell escape differently inside `"…"`, but no two of their ways clash. */
const fromDouble = (text: string) => text.replace(/\\([\\"$`])|`([`"$])|"(")/g, '$1$2$3')

/**
 * The words of a command that a browser wrote for bash, cmd or PowerShell. It only undoes the
 * quoting, so nothing is expanded or run.
 */
export function shellWords(command: string): string[] {
  // cmd has no single quotes. Its caret ends a line, or escapes a quote or what follows a %.
  const isCmd = /^[^'"]*"/.test(command) && /\s\^[\s"]|\\\^"|%\^\w/.test(command)
  const text = isCmd ? command.replace(/\^(.)/gs, '$1') : command
  const words = ['']
  for (PIECE.lastIndex = 0; PIECE.lastIndex < text.length; ) {
    const groups = PIECE.exec(text)?.groups
    if (!groups) throw invalid('The command ends inside a quote. Check that all of it was copied.')
    const { gap, ansi = '', single = '', double = '', escaped = '', plain = '' } = groups
    if (gap) words.push('')
    else words[words.length - 1] += fromAnsi(ansi) + single + fromDouble(double) + escaped + plain
  }
  return words
}

const CODE = /(```.*?```|`[^`\n]+`)/s
const COMMAND = /<([^<>|]+)(?:\|([^<>]*))?>/g
const EMPHASIS = /(?<=^|[\s(_])([*~])(?=\S)([^*~\n]+)(?<=\S)\1(?=$|[\s.,;:!?)_])/gm

/** Slack's own format as Markdown. People and channels stay `<@U…>` and `<#C…>`. */
export function fromMrkdwn(mrkdwn: string): string {
  // Splitting on a group leaves the code at the odd places.
  const parts = mrkdwn.split(CODE).map((part, index) => (index % 2 ? code(part) : prose(part)))
  return parts.join('').replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&')
}

/** Slack links addresses even in code, where they should read as they were typed. */
const code = (text: string) => text.replace(COMMAND, (_, target, label) => label || target)

const prose = (text: string) => text.replace(EMPHASIS, '$1$1$2$1$1').replace(COMMAND, command)

function command(_whole: string, target: string, label?: string): string {
  if (/^[@#]/.test(target)) return `<${target}>`
  if (target.startsWith('!')) return label || `@${target.slice(1)}`
  return label && label !== target ? `[${label}](${target})` : target
}

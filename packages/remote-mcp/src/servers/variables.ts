/** `S3_KEY`, `api_key` or `apiKey`. What follows a `$` in a generated key seldom reads like that. */
const UPPER = '(?:[A-Z][A-Z\\d]{0,30})?(?:_[A-Z\\d]+)+|[A-Z]{2,30}\\d{0,2}'
const LOWER =
  '[A-Za-z][a-z]{1,15}(?:(?:_[A-Za-z]|[A-Z])[a-z]{1,15}){0,5}|[a-z][a-z\\d]{0,15}(?:_[a-z][a-z\\d]{0,15}){1,5}'
const STARTS = '(?<![^\\s=:/?&,;"\'._-])'
const ENDS = '(?![^\\s:/?&,;"\'.@#-])'

const SPELLINGS = [
  // ${KEY}, ${env:KEY}, ${input:key} and ${KEY:-default}. A default may be secret, so it is left out.
  '\\$\\{[A-Za-z_][\\w.-]{0,60}(?::[\\w./~][\\w./~-]{0,60})?(?:\\}|(?=:?[-=?][^}]{0,200}\\}))',
  // OpenCode's {env:KEY} and {file:path}, and templates' {{ KEY }}.
  '\\{(?:env|file):[^}]{1,100}\\}',
  '\\$?\\{\\{ ?[A-Za-z_][\\w.]{1,60} ?\\}\\}',
  // PowerShell's $env:KEY, and a shell's $(command).
  '\\$[Ee]nv:\\w{1,60}',
  `${STARTS}\\$\\((?=[a-z]{2,20}[ )])[a-z]+`,
  // $KEY as a word of its own. Before "=", it is a parameter such as OData's $filter.
  `${STARTS}\\$(?:${UPPER}|${LOWER})${ENDS}`,
  // Windows' %KEY%. With two hex digits after it, the second % begins a URL's escape.
  `${STARTS}%(?:${UPPER}|${LOWER})%${ENDS}`,
]
const VARIABLE = new RegExp(SPELLINGS.join('|'))

/** The first variable in a text, in any way that agents' configurations and shells write one. */
export function variableIn(text: string): string | undefined {
  const found = VARIABLE.exec(text)?.[0]
  if (found?.startsWith('$(')) return `${found} …)`
  return found?.startsWith('${') && !found.endsWith('}') ? `${found}}` : found
}

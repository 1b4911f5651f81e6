import { createHash } from 'node:crypto'

/** A secret that stays in workbench, with the text that stands for it in the sandbox. */
export interface TiedSecret {
  name: string
  value: string
  placeholder: string
  hosts: string[]
  /** It goes only with GET and HEAD requests, and Git's fetches. */
  readOnly?: boolean
}

/** Only known prefixes are kept, since the first word of a password would look like one too. */
const PREFIX =
  /^((Bearer|Basic|token) )?(gh[pousr]_|github_pat_|glpat-|xox[abpe]-|xapp-|sk-(ant-(api\d\d-)?|proj-|or-v1-)?|[srp]k_(live|test)_|ntn_|secret_|lin_api_|figd_|hf_|npm_|pypi-|AIza|tvly-(dev-)?|sntry[su]_|pat-(na|eu)\d-|fc-|pplx-|sbp_|dop_v1_|shpat_|glsa_|ATATT|SG\.|re_)?/
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i
const SHORTEST = 24

/**
 * Text with the value's prefix and length, since servers check those. It depends on `seed` and not
 * on the value, so it reveals nothing more, and a server that saved it finds it the same next time.
 */
export function placeholderFor(value: string, seed: string): string {
  const prefix = PREFIX.exec(value)?.[0] ?? ''
  const rest = value.slice(prefix.length)
  const length = Math.max(SHORTEST, rest.length)
  const digits = createHash('shake256', { outputLength: length }).update(seed).digest('hex')
  if (!UUID.test(rest)) return prefix + digits.slice(0, length)
  return prefix + digits.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5')
}

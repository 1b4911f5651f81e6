import { Badge } from '../../ui/badge.tsx'
import { RULES, type Rule } from '../rules.ts'

const strictness = (rule: Rule) => RULES.findIndex(({ value }) => value === rule)

/** Marks a rule that the ceiling overrules. */
export function Stricter({ own, ceiling }: { own: Rule; ceiling: Rule }) {
  return (
    strictness(ceiling) > strictness(own) && <Badge tone="warn">Admin’s limit: {ceiling}</Badge>
  )
}

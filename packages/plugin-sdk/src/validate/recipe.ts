import { z } from 'zod'
import type { CookieConfig, Recipe } from '../manifest.ts'
import { hostAndPort } from './addresses.ts'
import { check, type ManifestProblem, problemAt, unreadable } from './check.ts'
import { snapshot } from './snapshot.ts'
import { createStepChecker, timeoutMs } from './step.ts'
import { key, text, uniqueKeys } from './text.ts'

export type RecipeSite = Pick<
  CookieConfig,
  'loginUrl' | 'targetDomain' | 'cookieDomains' | 'session'
>

export interface RecipeResult {
  /** Absent when any problem is an error. */
  recipe?: Recipe
  problems: ManifestProblem[]
}

const recipeSchema = z.object({
  credentials: z
    .array(z.object({ key, label: text, secret: z.boolean().optional() }))
    .superRefine(uniqueKeys)
    .optional(),
  allowHosts: z.array(hostAndPort).optional(),
  steps: z.array(z.unknown()).min(1, 'List at least one step.'),
  timeoutMs: timeoutMs.optional(),
})

/** Checks a `reconnect` block against the site that it logs in to. Never throws. */
export function validateRecipe(value: unknown, site: RecipeSite): RecipeResult {
  try {
    return checkRecipe(snapshot(value), site)
  } catch (error) {
    return { problems: [unreadable(error)] }
  }
}

function checkRecipe(input: unknown, site: RecipeSite): RecipeResult {
  const { value: outline, problems } = check(recipeSchema, input)
  if (!site.session?.dead) {
    const message = 'A recipe needs `session.dead`, which tells when to run it.'
    problems.push(problemAt('error', [], message))
  }
  if (!outline) return { problems }

  const checkStep = createStepChecker({
    loginUrl: site.loginUrl,
    hosts: [site.targetDomain, ...(site.cookieDomains ?? []), ...(outline.allowHosts ?? [])],
    credentialKeys: outline.credentials?.map((credential) => credential.key) ?? [],
  })
  const steps = outline.steps.map(checkStep)
  problems.push(...steps.flatMap((step) => step.problems))
  if (problems.some((problem) => problem.severity === 'error')) return { problems }
  return { recipe: { ...outline, steps: steps.flatMap((step) => step.value ?? []) }, problems }
}

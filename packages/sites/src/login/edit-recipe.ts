import { siteUrl } from '@workbench/auth-cookie'
import { type Actor, CodedError } from '@workbench/common'
import {
  type CookieConfig,
  type Recipe,
  type ReconnectStep,
  validateRecipe,
} from '@workbench/plugin-sdk'
import { manageableSite } from '../find.ts'
import type { SitesOptions } from '../options.ts'
import { usualDead } from './infer/probe.ts'
import { originsOfSlot, secretOrigins, usesSlot } from './slots.ts'

const MAX_CHARS = 20_000

const invalid = (message: string) => new CodedError('INVALID_REQUEST', message)

/** A slot goes where the person typed it. A new one goes where a password does, or to the site. */
function originsFor(auth: CookieConfig, key: string): string[] {
  const choices = [originsOfSlot(auth, key), secretOrigins(auth)]
  return choices.find((origins) => origins.length > 0) ?? [siteUrl(auth, '/').origin]
}

const elementOf = (step: ReconnectStep) =>
  'fill' in step ? step.fill : 'click' in step ? step.click : undefined

/** Gives each step that types a slot its origin, and refuses one that names another. */
function pinned(recipe: Recipe, auth: CookieConfig): Recipe {
  const steps = recipe.steps.map((step, index) => {
    const keys = recipe.credentials?.filter(({ key }) => usesSlot(step, key)) ?? []
    const [first] = keys
    if (!first) {
      // A click that may be skipped must stay on its page, or it could land on the site's own.
      const [same, other] =
        auth.reconnect?.steps.filter((it) => elementOf(it) === elementOf(step)) ?? []
      return step.on || other || !elementOf(step) ? step : { ...step, on: same?.on }
    }
    const isSameStep = (it: ReconnectStep) =>
      elementOf(it) === elementOf(step) && usesSlot(it, first.key)
    const on =
      step.on ?? auth.reconnect?.steps.find(isSameStep)?.on ?? originsFor(auth, first.key)[0] ?? '/'
    const { origin, host } = siteUrl(auth, on)
    const strayed = keys.find(({ key }) => !originsFor(auth, key).includes(origin))
    if (!strayed) return { ...step, on }
    throw invalid(
      `Step ${index + 1}: "${strayed.label}" would be typed on ${host}, where it was not typed in the recorded login. Record the login again to change where it goes.`,
    )
  })
  return { ...recipe, steps }
}

/** The site's sign-in with this recipe, or with none. It never lets a credential go anywhere new. */
export function withRecipe(auth: CookieConfig, given: unknown): CookieConfig {
  if (given === null) return { ...auth, reconnect: undefined }
  if (JSON.stringify(given).length > MAX_CHARS)
    throw invalid(`A recipe may have ${MAX_CHARS} characters.`)
  const site = { ...auth, session: auth.session ?? { dead: usualDead(undefined) } }
  const { recipe, problems } = validateRecipe(given, site)
  if (!recipe) {
    const errors = problems.filter(({ severity }) => severity === 'error').slice(0, 10)
    throw invalid(
      errors
        .map(({ field, message }) =>
          /^Step /.test(message) || !field ? message : `${field}: ${message}`,
        )
        .join(' '),
    )
  }
  const added = recipe.allowHosts?.find((host) => !auth.reconnect?.allowHosts?.includes(host))
  if (added) {
    throw invalid(
      `The recorded login did not go to ${added}, so the recipe may not. Record the login again to add a host.`,
    )
  }
  return { ...site, reconnect: pinned(recipe, auth) }
}

export async function editRecipe(
  { editor, cookies }: Pick<SitesOptions, 'editor' | 'cookies'>,
  actor: Actor,
  name: string,
  recipe: unknown,
): Promise<void> {
  const site = await manageableSite(editor, actor, name)
  const auth = withRecipe(site.spec.auth, recipe)
  const gaps = site.spec.gaps?.filter(({ about }) => about !== 'recipe' || !auth.reconnect)
  await editor.replace(site, { ...site.spec, auth, gaps }, actor, 'recipe')
  if (actor.id) await cookies.recipeChanged({ userId: actor.id, integration: site.name })
}

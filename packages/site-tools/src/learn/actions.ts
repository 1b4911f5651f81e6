// What a request does, as far as its words say.
import { isOverride, wordsOf } from '@workbench/api-tools/replay'
import { isRecord } from '@workbench/common'
import { isGuardField } from '../pages/site.ts'
import { pairsOf, type Seen } from './seen.ts'
import { DELETES, FORMAT, isActionName, isFileName, SCRIPT, VERBS } from './words.ts'

/** The kind and the name of a GraphQL request's operation. */
export function graphqlOf({ body, url }: Seen): { isMutation: boolean; name: string } | undefined {
  const sent = body?.type === 'json' ? [body.json].flat()[0] : Object.fromEntries(url.searchParams)
  if (!isRecord(sent)) return undefined
  const query = typeof sent.query === 'string' ? sent.query : ''
  const named = typeof sent.operationName === 'string' ? sent.operationName : ''
  if (!isGraphqlText(query)) {
    // A persisted query is known by its name alone.
    const isMutation = wordsOf(named).some((it) => VERBS.has(it) || it === 'mutation')
    return named && sent.extensions ? { isMutation, name: named } : undefined
  }
  const field = /\{\s*(?:\w+\s*:\s*)?(\w+)/.exec(query)?.[1] ?? ''
  return { isMutation: /(^|})\s*mutation\b/.test(query), name: named || field }
}

export const isGraphqlText = (text: string) =>
  /^\s*((query|mutation|fragment)\b[^{]*)?\{\s*\w[\s\S]*}\s*$/.test(
    text.length > 100_000 ? '' : text,
  )

/** The method that the site acts on, which a field such as `_method` may give. */
export function methodOf(seen: Seen): string {
  const claimed = pairsOf(seen).find(([name]) => isOverride(name))?.[1]
  return (claimed || seen.headers.get('x-http-method-override') || seen.method).toUpperCase()
}

/** The words by which the fields of a request choose its action, as `do[save]` does. The last wins. */
export function actionOf(seen: Seen): string[] {
  const graphql = graphqlOf(seen)
  if (graphql) return wordsOf(graphql.name).filter((it) => !/^(mutation|query)$/.test(it))
  const actions = pairsOf(seen).flatMap(([name, value]) => {
    const [, outer = '', inner] = /^(\w+)\[(\w+)]$/.exec(name) ?? []
    if (inner && isActionName(outer)) return inner
    if (isActionName(name) && !isOverride(name)) return /^[\w./:-]{1,40}$/.test(value) ? value : []
    // A button is sent by its own name, as in `_save=Save` or `delete=1`.
    const [word = '', more] = wordsOf(name)
    const isButton = !more && (VERBS.has(word) || word === 'preview') && !/^(|0|false)$/.test(value)
    if (name === 'commit' || name === 'submit')
      return DELETES.has(wordsOf(value)[0] ?? '') ? 'delete' : []
    return isButton &&
      seen.body &&
      'fields' in seen.body &&
      value.length < 30 &&
      !/^\d{2}/.test(value)
      ? word
      : []
  })
  return wordsOf(actions.at(-1) ?? '')
}

/** The words of the last part of a path that is no id. */
export function endOf({ url }: Seen): string[] {
  const end = url.pathname.split('/').findLast((it) => /^[a-z_.-]+$/i.test(it) && it !== '-') ?? ''
  return isFileName(end) ? [] : wordsOf(end.replace(FORMAT, '').replace(SCRIPT, ''))
}

/** Whether a GET is a link that changes something. Most of those carry a CSRF token. */
export function isActingGet(seen: Seen): boolean {
  const words = [...endOf(seen), ...actionOf(seen)]
  const opensForm = seen.reply?.isPage && !seen.reply.location
  const acts = words.some((it) => VERBS.has(it) && it !== 'new' && it !== 'edit')
  const hasToken = pairsOf(seen).some(([name, value]) => value && isGuardField(name))
  const isLeaving = /log.?(out|off)|sign.?out/i.test(seen.url.pathname + actionOf(seen).join(''))
  return isLeaving || (acts && (hasToken || !opensForm)) || (hasToken && !!seen.reply?.location)
}

import { type Replay, wordsOf } from '@workbench/api-tools/replay'
import type { Effect } from '@workbench/plugin-sdk'
import { actionOf, graphqlOf, methodOf } from './actions.ts'
import { isWrite } from './choose.ts'
import { type Draft, mayKeep } from './draft.ts'
import { DELETES, FILLERS, SCRIPT, singular, VERBS } from './words.ts'

const RESULTS = {
  redirect: 'Gives the address that the site went to.',
  json: 'Gives the site’s JSON.',
  page: 'Gives the title of the page that follows.',
  text: 'Gives the status.',
}

function usualVerb({ seen, copy, arguments: args }: Draft, path: string): string {
  const method = methodOf(seen)
  const offered = args.filter((it) => !it.argument.fixed).map((it) => it.argument.name)
  if (!isWrite(seen)) return offered.includes('query') ? 'search' : 'get'
  if (method === 'DELETE') return 'delete'
  if (offered.join() === 'path,new_path') return 'rename'
  if (method === 'PUT' || /\{(name|path)}[^/]*$/.test(path))
    return method === 'PATCH' ? 'update' : 'save'
  return copy || method === 'PATCH' || /}\/?$/.test(path) ? 'update' : 'create'
}

/** A tool's name, description and effect, from the words of its request. */
export function describe(draft: Draft, path: string, expect: Replay['expect']) {
  const { seen } = draft
  const isWord = (it: string) => /^[a-z]{2,20}$/.test(it) && !FILLERS.has(it)
  const segments = path
    .split('/')
    .map((it) =>
      (it.includes('{') || SCRIPT.test(it)) && !VERBS.has(wordsOf(it)[0] ?? '')
        ? []
        : wordsOf(it.replace(/\{\w+}/g, '')).filter(isWord),
    )
    .filter((it) => it.length > 0)
  const action = mayKeep(draft, actionOf(seen).join('_')) ? actionOf(seen).filter(isWord) : []
  const writes = isWrite(seen)
  const last = segments.at(-1) ?? []
  const verbs = writes ? [...action, ...last].filter((it) => VERBS.has(it)) : []
  // Any form's button may say “save”, and then the path says more.
  const said = verbs.find((it) => it !== 'save' && it !== 'submit') ?? verbs[0]
  const isNoun = (it: string) => !verbs.includes(it) && !/^(search|get|selected)$/.test(it)
  const nouns = [action, ...segments.toReversed()]
    .map((it) => it.filter(isNoun))
    .find((it) => it.length > 0)

  const verb = said === 'new' ? 'create' : (said ?? usualVerb(draft, path))
  const isMany = verb === 'search' || (!path.endsWith('}') && (verb === 'get' || draft.copy))
  const noun = (nouns ?? ['page']).slice(0, 3).join('_')
  const name = `${verb}_${isMany ? noun : singular(noun)}`.slice(0, 44)

  const deletes = [methodOf(seen).toLowerCase(), ...action, ...last].some((it) => DELETES.has(it))
  const isRead = seen.method === 'GET' && !writes
  const effect: Effect = isRead
    ? 'read'
    : (writes && deletes) || draft.copy === 'removes'
      ? 'destructive'
      : 'write'
  if (!isRead && !writes && graphqlOf(seen)) {
    draft.notes.add('It is a GraphQL query, but only a GET can be marked as a read.')
  }
  const words = name.replaceAll('_', ' ')
  const result =
    isRead && expect.reply === 'page' ? 'Gives the page’s text and links.' : RESULTS[expect.reply]
  return { name, effect, description: `${words[0]?.toUpperCase()}${words.slice(1)}. ${result}` }
}

import { type Actor, CodedError } from '@workbench/common'
import { type DefinitionEditor, integrationNotFound, type StoredDefinition } from '@workbench/core'
import { isSite, type Site } from './spec.ts'

type Editor = Pick<DefinitionEditor, 'list' | 'manageable'>

function requireSite(name: string, found: StoredDefinition | undefined): Site {
  if (found && isSite(found)) return found
  if (!found) throw integrationNotFound(name)
  throw new CodedError('INTEGRATION_NOT_FOUND', `${found.name} was not added as a website.`)
}

export const visibleSite = async (editor: Editor, actor: Pick<Actor, 'id'>, name: string) =>
  requireSite(
    name,
    (await editor.list(actor.id)).find((it) => it.name === name.toLowerCase()),
  )

/** Rejects unless it is a website that the actor may change. */
export const manageableSite = async (editor: Editor, actor: Actor, name: string) =>
  requireSite(name, await editor.manageable(actor, name))

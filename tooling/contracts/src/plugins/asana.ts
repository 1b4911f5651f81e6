import { isRecord } from '@workbench/common'
import type { Contract, ReadDescription } from '../contract.ts'
import { type Exchange, jsonOf } from '../exchange.ts'
import { openApi } from '../formats/openapi.ts'

const described = openApi({
  file: 'asana',
  baseUrl: 'https://app.asana.com/api/1.0',
  // Only the operation's prose names it.
  undeclaredParameters: { 'GET /workspaces/{workspace_gid}/tasks/search': ['limit'] },
})

const COMPACT_RECORD = /schemas\/(Attachment|Project|Story|Task|User)Compact"/g

/** Lists are described with compact records, though `opt_fields` draws on the whole record. */
function withWholeRecords(read: ReadDescription): ReadDescription {
  return <Document>(file: string): Document => {
    const document = read<Document & { paths: unknown }>(file)
    const paths = JSON.stringify(document.paths).replace(COMPACT_RECORD, 'schemas/$1Response"')
    return { ...document, paths: JSON.parse(paths) }
  }
}

/** With `opt_fields`, Asana sends those fields and `gid`, and no others. */
function fieldsNotAskedFor({ url, reply }: Exchange): string[] {
  const asked = new URL(url).searchParams.get('opt_fields')?.split(',')
  const body = jsonOf(reply)
  if (!asked || !isRecord(body)) return []
  const expected = ['gid', ...asked.map((field) => field.split('.')[0])]
  const sent = [body.data].flat().filter(isRecord).flatMap(Object.keys)
  return sent
    .filter((field) => !expected.includes(field))
    .map((field) => `the reply has ${field}, which opt_fields does not ask for`)
}

export default {
  descriptions: [{ load: (read) => described.load(withWholeRecords(read)) }],
  extraChecks: fieldsNotAskedFor,
  uncovered: [
    {
      tool: 'asana_list_tasks',
      problem: /completed_since is not a date-time/,
      reason: 'the schema leaves out the keyword "now", which asks for open tasks',
    },
  ],
} satisfies Contract

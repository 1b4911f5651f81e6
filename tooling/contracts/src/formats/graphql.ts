import { isRecord, messageOf } from '@workbench/common'
import {
  buildClientSchema,
  type DocumentNode,
  type GraphQLSchema,
  getOperationAST,
  getVariableValues,
  type IntrospectionQuery,
  NoDeprecatedCustomRule,
  parse,
  validate,
} from 'graphql'
import type { Description, Verdict } from '../contract.ts'
import { type Exchange, jsonOf, pathUnder, succeeded } from '../exchange.ts'
import { checkParameters } from '../schema/check-parameters.ts'
import { checkValue } from '../schema/check-value.ts'
import type { Schema } from '../schema/schema.ts'
import { checkData } from './graphql-reply.ts'

export interface GraphQlOptions {
  /** An introspection result. */
  file: string
  endpoint: string | RegExp
}

interface RequestBody {
  query: string
  variables?: Record<string, unknown>
}

const REQUEST_BODY: Schema = {
  type: 'object',
  required: ['query'],
  properties: {
    query: { type: 'string' },
    variables: { type: 'object' },
    operationName: { type: 'string' },
  },
}

export function graphQl({ file, endpoint }: GraphQlOptions): Description {
  return {
    load(read) {
      // A vendor's extract may leave types incomplete that no request here touches.
      const schema = buildClientSchema(read<IntrospectionQuery>(file), { assumeValid: true })
      return (exchange) => {
        if (exchange.method !== 'POST' || pathUnder(endpoint, exchange) !== '') return undefined
        return check(schema, exchange)
      }
    },
    mistakes: {
      'unknown GraphQL field': (exchange) => ({
        ...exchange,
        body: exchange.body.replace(/("query":"[^{]*\{)/, '$1 deliberatelyWrong '),
      }),
    },
  }
}

function check(schema: GraphQLSchema, exchange: Exchange): Verdict {
  const body = jsonOf(exchange)
  const rules = { resolve: () => ({}) }
  const malformed = [
    ...checkParameters(new URL(exchange.url).searchParams, [], 'query', rules),
    ...checkValue(body, REQUEST_BODY, 'body', rules),
  ]
  if (malformed.length > 0) return { problems: malformed, retired: [] }

  const { query, variables = {} } = body as RequestBody
  let document: DocumentNode
  try {
    document = parse(query)
  } catch (error) {
    return { problems: [messageOf(error)], retired: [] }
  }

  const invalid = validate(schema, document).map(messageOf)
  const reply = succeeded(exchange) ? jsonOf(exchange.reply) : undefined
  const canCheckReply = invalid.length === 0 && isRecord(reply) && 'data' in reply
  const problems = [
    ...invalid,
    ...checkVariables(schema, document, variables),
    ...(canCheckReply ? checkData(schema, document, reply.data) : []),
  ]
  const name = getOperationAST(document)?.name?.value ?? 'unnamed operation'
  return {
    problems: problems.map((problem) => `${name}: ${problem}`),
    retired: validate(schema, document, [NoDeprecatedCustomRule]).map(messageOf),
  }
}

function checkVariables(
  schema: GraphQLSchema,
  document: DocumentNode,
  variables: Record<string, unknown>,
): string[] {
  const definitions = getOperationAST(document)?.variableDefinitions ?? []
  const declared = definitions.map(({ variable }) => variable.name.value)
  const unknown = Object.keys(variables).filter((name) => !declared.includes(name))
  const { errors = [] } = getVariableValues(schema, definitions, variables)
  return [...unknown.map((name) => `variables.${name} is unknown`), ...errors.map(messageOf)]
}

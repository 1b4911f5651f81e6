import {
  type DocumentNode,
  type FieldNode,
  type GraphQLCompositeType,
  type GraphQLOutputType,
  type GraphQLSchema,
  getOperationAST,
  isAbstractType,
  isCompositeType,
  isEnumType,
  isListType,
  isNonNullType,
  isScalarType,
  isUnionType,
  Kind,
  type SelectionSetNode,
  TypeNameMetaFieldDef,
} from 'graphql'
import { checkValue } from '../schema/check-value.ts'
import type { Schema } from '../schema/schema.ts'

const SCALARS: Record<string, Schema> = {
  Int: { type: 'integer' },
  Float: { type: 'number' },
  String: { type: 'string' },
  ID: { type: 'string' },
  Boolean: { type: 'boolean' },
}

/** Holds `data` to the fields that a valid `document` selects, and to their types. */
export function checkData(schema: GraphQLSchema, document: DocumentNode, data: unknown): string[] {
  const fragments = document.definitions.filter((it) => it.kind === Kind.FRAGMENT_DEFINITION)

  function fieldsOn(type: GraphQLCompositeType, { selections }: SelectionSetNode): FieldNode[] {
    return selections.flatMap((selection) => {
      if (selection.kind === Kind.FIELD) return [selection]
      const fragment =
        selection.kind === Kind.INLINE_FRAGMENT
          ? selection
          : fragments.find(({ name }) => name.value === selection.name.value)
      const condition = schema.getType(fragment?.typeCondition?.name.value ?? type.name)
      const applies =
        condition === type ||
        (isAbstractType(condition) && !isUnionType(type) && schema.isSubType(condition, type))
      return fragment && applies ? fieldsOn(type, fragment.selectionSet) : []
    })
  }

  function objectSchema(type: GraphQLCompositeType, sets: SelectionSetNode[]): Schema {
    const fields = sets.flatMap((set) => fieldsOn(type, set))
    const keyOf = ({ alias, name }: FieldNode) => (alias ?? name).value
    const properties = fields.map((field) => {
      const declared = isUnionType(type) ? undefined : type.getFields()[field.name.value]
      const merged = fields.filter((other) => keyOf(other) === keyOf(field))
      const subsets = merged.flatMap(({ selectionSet }) => selectionSet ?? [])
      return [keyOf(field), toSchema((declared ?? TypeNameMetaFieldDef).type, subsets)]
    })
    return {
      type: 'object',
      properties: Object.fromEntries(properties),
      additionalProperties: false,
    }
  }

  function toSchema(type: GraphQLOutputType, sets: SelectionSetNode[], nullable = true): Schema {
    if (isNonNullType(type)) return toSchema(type.ofType, sets, false)
    if (isListType(type)) return { type: 'array', items: toSchema(type.ofType, sets), nullable }
    if (isScalarType(type)) return { ...SCALARS[type.name], nullable }
    if (isEnumType(type)) {
      return { type: 'string', enum: type.getValues().map(({ name }) => name), nullable }
    }
    const concrete = isAbstractType(type) ? schema.getPossibleTypes(type) : []
    // A partial schema may list no implementation of an interface.
    const types = concrete.length > 0 ? concrete : [type]
    return { anyOf: types.map((type) => objectSchema(type, sets)), nullable }
  }

  const operation = getOperationAST(document)
  const root = operation && schema.getRootType(operation.operation)
  if (!isCompositeType(root) || !operation) return ['the document has no single operation to run']
  // These schemas hold no references.
  const rules = { resolve: () => ({}), partial: true }
  return checkValue(data, toSchema(root, [operation.selectionSet]), 'reply.data', rules)
}

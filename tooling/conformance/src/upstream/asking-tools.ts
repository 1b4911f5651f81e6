import { randomBytes } from 'node:crypto'
import {
  CLIENT_CAPABILITIES_META_KEY,
  createRequestStateCodec,
  type ElicitRequestFormParams,
  type InputRequests,
  inputRequired,
  inputResponse,
  type McpServer,
  type ServerContext,
} from '@modelcontextprotocol/server'
import { addTools, say, text } from './content.ts'

type Fields = ElicitRequestFormParams['requestedSchema']['properties']

/** Signs the number of the round that a call has reached. */
export const rounds = createRequestStateCodec<number>({ key: randomBytes(32) })

export const form = (properties: Fields) =>
  inputRequired.elicit({
    message: 'Fill this in.',
    requestedSchema: { type: 'object', properties },
  })

const name = form({ name: { type: 'string' } })
const confirm = form({ ok: { type: 'boolean' } })
const roots = inputRequired.listRoots()
const sample = inputRequired.createMessage({
  messages: [{ role: 'user', content: text('Say something.') }],
  maxTokens: 100,
})

const titled = ['value1', 'value2'].map((value) => ({ const: value, title: `Title of ${value}` }))
const options = ['option1', 'option2', 'option3']
const ENUMS: Fields = {
  untitledSingle: { type: 'string', enum: options },
  titledSingle: { type: 'string', oneOf: titled },
  legacyEnum: { type: 'string', enum: ['opt1', 'opt2'], enumNames: ['One', 'Two'] },
  untitledMulti: { type: 'array', items: { type: 'string', enum: options } },
  titledMulti: { type: 'array', items: { anyOf: titled } },
}
const DEFAULTS: Fields = {
  name: { type: 'string', default: 'John Doe' },
  age: { type: 'integer', default: 30 },
  score: { type: 'number', default: 95.5 },
  status: { type: 'string', enum: ['active', 'inactive', 'pending'], default: 'active' },
  verified: { type: 'boolean', default: true },
}

/** Asks each round's questions in turn. For a 2025 client, the SDK sends them as requests. */
function asks(...questions: InputRequests[]) {
  return async ({ mcpReq }: ServerContext) => {
    const { inputResponses } = mcpReq
    const reached = mcpReq.requestState<number>()
    const round = reached ?? 0
    const isAnswered = Object.keys(questions[round] ?? {}).every(
      (key) => inputResponse(inputResponses, key).kind !== 'missing',
    )
    const next = isAnswered ? round + 1 : round
    const inputRequests = questions[next]
    if (inputRequests)
      return inputRequired({ inputRequests, requestState: await rounds.mint(next) })
    return say(
      `${reached === undefined ? 'no-state' : 'state-ok'} ${JSON.stringify(inputResponses)}`,
    )
  }
}

/** The tools that need an answer from the client. */
export function addAskingTools(server: McpServer) {
  addTools(server, {
    test_sampling: asks({ sample }),
    test_missing_capability: asks({ sample }),
    test_elicitation: asks({
      user: form({ username: { type: 'string' }, email: { type: 'string' } }),
    }),
    test_streaming_elicitation: asks({ name }),
    test_elicitation_sep1034_defaults: asks({ defaults: form(DEFAULTS) }),
    test_elicitation_sep1330_enums: asks({ enums: form(ENUMS) }),
    test_input_required_result_elicitation: asks({ user_name: name }),
    test_input_required_result_sampling: asks({ capital_question: sample }),
    test_input_required_result_list_roots: asks({ client_roots: roots }),
    test_input_required_result_request_state: asks({ confirm }),
    test_input_required_result_tampered_state: asks({ confirm }),
    test_input_required_result_multi_round: asks(
      { step1: name },
      { step2: form({ color: { type: 'string' } }) },
    ),
    test_input_required_result_multiple_inputs: asks({
      user_name: name,
      greeting: sample,
      client_roots: roots,
    }),
    test_input_required_result_capabilities(context) {
      const envelope: Record<string, unknown> = context.mcpReq.envelope ?? {}
      const canElicit = 'elicitation' in Object(envelope[CLIENT_CAPABILITIES_META_KEY])
      return asks(canElicit ? { name } : { sample })(context)
    },
  })
}

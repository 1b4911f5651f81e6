/** How far a call has come, as in MCP's `notifications/progress`. */
export interface Progress {
  /** It grows with each update. Without it, the updates are counted. */
  progress?: number
  total?: number
  message?: string
}

/** A request to the agent's client, for its user or for its model. */
export interface Question {
  method: 'elicitation/create' | 'sampling/createMessage'
  params: Record<string, unknown>
}

/** The client's result, as MCP defines it for the question's method. */
export type Answer = Record<string, unknown>

/** The questions that an agent's client takes, as it declared them in its capabilities. */
export interface Offers {
  elicitation?: Record<string, unknown>
  sampling?: Record<string, unknown>
}

/** The way back to the agent while a call runs. A door gives the parts that it can carry. */
export interface AgentLine {
  progress?(update: Progress): void
  ask?(question: Question, signal: AbortSignal): Promise<Answer>
}

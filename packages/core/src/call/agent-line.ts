import type { Progress } from '@workbench/plugin-sdk'

export type { Progress }

/** A request to the agent's client, for its user or for its model. */
export interface Question {
  method: 'elicitation/create' | 'sampling/createMessage'
  params: Record<string, unknown>
}

/** The client's result, as MCP defines it for the question's method. */
export type Answer = Record<string, unknown>

export interface McpNotification {
  method: string
  params?: Record<string, unknown>
}

/** The questions that an agent's client takes, as it declared them in its capabilities. */
export interface Offers {
  elicitation?: Record<string, unknown>
  sampling?: Record<string, unknown>
}

/** The way back to the agent while a call runs. A door gives the parts that it can carry. */
export interface AgentLine {
  /** Each update has a greater `progress` than the last. */
  progress?(update: Progress & { progress: number }): void
  notify?(notification: McpNotification): void
  ask?(question: Question, signal: AbortSignal): Promise<Answer>
}

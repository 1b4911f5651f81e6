export type Work<Input, Output> = (input: Input, signal?: AbortSignal) => Promise<Output>

/** Which replica holds each person's sessions, and the way to it. */
export interface Owners {
  /** Whether other replicas can reach this one. */
  isShared: boolean
  holds(userId: string): boolean
  /** Adds something for which a person's lease is kept while it is open. */
  keep(resource: { isOpen(userId: string): boolean; abandon(userId: string): Promise<void> }): void
  /** Runs `here` under the person's lease, and takes that if it is free. Runs `there` if another has it. */
  route<T>(
    userId: string,
    routing: { here(): Promise<T>; there(): Promise<T>; signal?: AbortSignal },
  ): Promise<T>
  /** Gives a function that runs `work` on the holder. Its input and output are JSON. */
  atOwner<Input extends { userId: string }, Output>(
    name: string,
    work: Work<Input, Output>,
    options?: { readOnly?: boolean },
  ): Work<Input, Output>
}

/** Tools say "open", as those of the other Git hosts do. GitLab says "opened". */
export const toGitLabState = (state: string) => (state === 'open' ? 'opened' : state)
export const fromGitLabState = (state: string) => (state === 'opened' ? 'open' : state)

export const toStateEvent = (state: 'open' | 'closed' | undefined) =>
  state && { open: 'reopen', closed: 'close' }[state]

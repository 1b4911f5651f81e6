/** The token goes in the fragment, which reaches no server's log. */
export const loginUrl = (publicUrl: string, token: string) => `${publicUrl}/login#${token}`

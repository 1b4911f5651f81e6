/** Each kind of change: the code that is stored, and what people read. */
export const ACTIONS = {
  'connection.saved': 'Connected an account',
  'connection.renewed': 'Logged back in',
  'connection.removed': 'Disconnected an account',
  'connection.default': 'Chose the default account',
  'cookies.imported': 'Imported cookies',
  'cookies.exported': 'Exported cookies',
  'cookies.shared': 'Shared a sign-in with the browser',
  'cookies.unshared': 'Stopped sharing a sign-in with the browser',
  'bindings.changed': 'Changed auto-reconnect bindings',
  'browser.reset': 'Reset the browser',
  'vault.saved': 'Saved a vault entry',
  'vault.removed': 'Deleted a vault entry',
  'key.created': 'Created a key',
  'key.changed': 'Changed a key',
  'key.revoked': 'Revoked a key',
  'grant.given': 'Let an agent sign in',
  'grant.refused': "Refused an agent's sign-in",
  'grant.changed': 'Changed a signed-in agent',
  'grant.revoked': 'Revoked a signed-in agent',
  'ceiling.changed': 'Changed the ceiling for all agents',
  'approval.given': 'Approved a call',
  'approval.refused': 'Refused a call',
  'server.added': 'Added an integration',
  'server.changed': 'Changed an integration',
  'server.removed': 'Removed an integration',
  'server.signed-in': 'Signed in to a remote server',
  'server.signed-out': 'Disconnected from a remote server',
  'oauth-app.saved': 'Saved an OAuth app',
  'oauth-app.removed': 'Removed an OAuth app',
  'person.added': 'Added a person',
  'person.changed': 'Changed a person',
  'person.link': 'Made a sign-in link',
  'person.removed': 'Removed a person',
  'jot.shared': 'Changed who can see a jot',
  'jot.uploaded': 'Uploaded files to a jot',
  'jot.removed': 'Deleted a jot',
  'plugins.reloaded': 'Reloaded plugins',
  'encryption-key.rotated': 'Rotated the encryption key',
} as const

export type Action = keyof typeof ACTIONS

/** A newer replica may have stored a code that this one does not know. */
export const describeAction = (action: string): string =>
  Object.hasOwn(ACTIONS, action) ? ACTIONS[action as Action] : action

export { type Browsers, type BrowsersOptions, createBrowsers } from './browsers.ts'
export type { LauncherOptions } from './launcher.ts'
export { LiveInputSchema } from './live/input.ts'
export { createTickets, type Ticket, type Tickets } from './live/tickets.ts'
export type { ProfileStore } from './profiles/profiles.ts'
export type { Command, CommandResult } from './tools/commands.ts'
export { type BrowserPluginOptions, browserPlugin } from './tools/plugin.ts'
export type {
  Agent,
  BrowserStatus,
  Cookie,
  LiveView,
  LoginBrowsers,
  PrivateContext,
  PrivateOptions,
  TabInfo,
  UserBrowser,
  Viewer,
} from './types.ts'

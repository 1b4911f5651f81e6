import {
  defineIntegration,
  defineTool,
  type InputSchema,
  type Tool,
  type ToolContext,
} from '@workbench/plugin-sdk'
import { z } from 'zod'
import { SCREENSHOT } from '../agent/screenshot.ts'
import type { UserBrowser } from '../types.ts'
import { type Args, type Command, type CommandName, schemas } from './commands.ts'

const schemaOf: { [Name in CommandName]: InputSchema<Args<Name>> } = schemas

const manifest = defineIntegration({
  name: 'browser',
  version: '0.1.0',
  displayName: 'Browser',
  description: 'A web browser of your own, for sites that have no API.',
  categories: ['web'],
  auth: { type: 'none' },
})

export interface BrowserPluginOptions {
  browserOf(userId: string): Pick<UserBrowser, 'run'>
  /** Aborts when the call is cancelled or revoked, so that a command that waits its turn never runs. */
  signalOf?(ctx: ToolContext): AbortSignal | undefined
  /** The portal's page for the live view. */
  liveUrl: string
}

export function browserPlugin({ browserOf, signalOf, liveUrl }: BrowserPluginOptions) {
  function tool<Name extends CommandName>(
    name: Name,
    about: Required<Pick<Tool<Args<Name>>, 'description' | 'effect' | 'keywords'>>,
  ): Tool {
    return defineTool({
      ...about,
      name: `browser_${name}`,
      integration: 'browser',
      inputSchema: schemaOf[name],
      handler: (ctx, args) => browserOf(ctx.userId).run({ name, args } as Command, signalOf?.(ctx)),
    })
  }

  const tools = [
    tool('navigate', {
      description:
        "Open a web page in the user's browser, or go back, forward or reload. Then see it with browser_snapshot or browser_read_text. For a service that has an integration, prefer its own tools.",
      // A reload may send a form again, and a dialog may ask leave to change or lose something.
      effect: ({ action, dialog }) =>
        action === 'reload' || dialog === 'accept' ? 'write' : 'read',
      keywords: [
        'visit',
        'website',
        'url',
        'browse',
        'go to',
        'open page',
        'load',
        'open',
        'go',
        'site',
        'link',
      ],
    }),
    tool('snapshot', {
      description:
        'See the web page as an accessibility tree, frames included, with a ref for each element to click or type in. Refs last until the next snapshot or navigation. Passwords are masked. For prose, browser_read_text is shorter.',
      effect: 'read',
      keywords: [
        'elements',
        'outline',
        'dom',
        'website',
        'buttons',
        'fields',
        'links',
        'what is on the page',
      ],
    }),
    tool('read_text', {
      description:
        'Read the visible text of the web page, or of one element. For links, form fields and frames, use browser_snapshot.',
      effect: 'read',
      keywords: ['extract', 'scrape', 'article', 'website', 'page content', 'summarize'],
    }),
    tool('screenshot', {
      description: `Take a ${SCREENSHOT.width}x${SCREENSHOT.height} picture of the visible part of the web page. Answers unchanged: true, with no image, if it looks as it last did. To find elements, browser_snapshot is cheaper.`,
      effect: 'read',
      keywords: ['capture', 'image', 'website', 'picture', 'looks like', 'snap'],
    }),
    tool('click', {
      description:
        'Click an element of the web page by its ref, or a point in a screenshot. A tab that this opens becomes the active one.',
      effect: 'write',
      keywords: ['button', 'link', 'checkbox', 'mouse', 'press', 'tap'],
    }),
    tool('type', {
      description:
        "Replace the text of a web page's field, given its ref. Without ref, type key by key where the focus is. Never ask for the user's password: let them sign in through browser_live_url.",
      effect: 'write',
      keywords: ['fill', 'form', 'input', 'enter', 'field', 'text box', 'write'],
    }),
    tool('select', {
      description:
        "Choose options in a web page's <select> list. For a drop-down made of other elements, use browser_click.",
      effect: 'write',
      keywords: ['dropdown', 'combobox', 'form', 'choose', 'pick', 'option'],
    }),
    tool('key', {
      description:
        'Press a key or a shortcut in the web page, on the element with the focus or on ref. Enter in a field submits its form. For text, use browser_type.',
      effect: 'write',
      keywords: ['keyboard', 'submit', 'hotkey', 'press', 'hit', 'enter', 'escape'],
    }),
    tool('scroll', {
      description:
        'Scroll the web page in a direction. With ref alone, bring that element into view; with both, scroll the pane that holds it. Needed only for screenshots and content that loads on scrolling.',
      effect: 'read',
      keywords: ['wheel', 'page down', 'page up', 'top', 'bottom'],
    }),
    tool('wait_for', {
      description:
        'Wait until words appear on the web page, or go from it, or the tab reaches an address. Use it after an action whose result takes time to load.',
      effect: 'read',
      keywords: ['loading', 'spinner'],
    }),
    tool('evaluate', {
      description:
        'Run JavaScript in the web page and get its result as JSON. Use it only where the other browser tools cannot do the job.',
      effect: 'destructive',
      keywords: ['script', 'js', 'execute'],
    }),
    tool('tabs', {
      description:
        "List, open, switch or close the browser's tabs. The other browser tools act on the active tab.",
      effect: ({ action }) => (action === 'close' ? 'write' : 'read'),
      keywords: ['window', 'popup'],
    }),
    tool('close', {
      description:
        'Close every tab of the browser. Its cookies and site storage are kept for next time. For one tab, use browser_tabs.',
      effect: 'write',
      keywords: ['quit', 'exit'],
    }),
    defineTool({
      name: 'browser_live_url',
      description:
        'Get a link where the user can watch the browser and take it over, to sign in or pass a CAPTCHA. While they have control, the other browser tools answer BROWSER_BUSY.',
      integration: 'browser',
      effect: 'read',
      keywords: [
        'handoff',
        'human',
        'login',
        'view',
        'watch',
        'take over',
        'captcha',
        'myself',
        'control',
        'manual',
      ],
      inputSchema: z.object({}),
      handler: () => ({ url: liveUrl }),
    }),
  ]

  return { manifest, tools }
}

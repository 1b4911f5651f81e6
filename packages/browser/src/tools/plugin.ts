import { defineIntegration, defineTool } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { SCREENSHOT } from '../agent/screenshot.ts'
import { schemas } from './commands.ts'
import { createHandlers, type HandlerOptions } from './handlers.ts'

const manifest = defineIntegration({
  name: 'browser',
  version: '0.1.0',
  displayName: 'Browser',
  description: 'A web browser of your own, for sites that have no API.',
  categories: ['web'],
  auth: { type: 'none' },
})

export interface BrowserPluginOptions extends HandlerOptions {
  /** The portal's page for the live view. */
  liveUrl: string
}

export function browserPlugin({ liveUrl, ...options }: BrowserPluginOptions) {
  const { running, upload } = createHandlers(options)

  const tools = [
    defineTool({
      name: 'browser_navigate',
      integration: 'browser',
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
      inputSchema: schemas.navigate,
      handler: running('navigate'),
    }),
    defineTool({
      name: 'browser_snapshot',
      integration: 'browser',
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
      inputSchema: schemas.snapshot,
      handler: running('snapshot'),
    }),
    defineTool({
      name: 'browser_read_text',
      integration: 'browser',
      description:
        'Read the visible text of the web page, frames and fields included, or of one element. For links and refs, use browser_snapshot.',
      effect: 'read',
      keywords: ['extract', 'scrape', 'article', 'website', 'page content', 'summarize'],
      inputSchema: schemas.read_text,
      handler: running('read_text'),
    }),
    defineTool({
      name: 'browser_screenshot',
      integration: 'browser',
      description: `Take a ${SCREENSHOT.width}x${SCREENSHOT.height} picture of the visible part of the web page. Answers unchanged: true, with no image, if it looks as it last did. To find elements, browser_snapshot is cheaper.`,
      effect: 'read',
      keywords: ['capture', 'image', 'website', 'picture', 'looks like', 'snap'],
      inputSchema: schemas.screenshot,
      handler: running('screenshot'),
    }),
    defineTool({
      name: 'browser_click',
      integration: 'browser',
      description:
        'Click an element of the web page by its ref, or a point in a screenshot. A tab that this opens becomes the active one, and a download is saved as a file.',
      effect: 'write',
      keywords: ['button', 'link', 'checkbox', 'mouse', 'press', 'tap'],
      inputSchema: schemas.click,
      handler: running('click'),
    }),
    defineTool({
      name: 'browser_hover',
      integration: 'browser',
      description:
        'Move the pointer over an element of the web page, or a point in a screenshot, to show its menu or tooltip.',
      effect: ({ dialog }) => (dialog === 'accept' ? 'write' : 'read'),
      keywords: ['mouse over', 'mouseover'],
      inputSchema: schemas.hover,
      handler: running('hover'),
    }),
    defineTool({
      name: 'browser_drag',
      integration: 'browser',
      description:
        'Drag an element of the web page, or a point in a screenshot, and drop it on another element or point.',
      effect: 'write',
      keywords: ['drag and drop', 'slider', 'reorder', 'mouse'],
      inputSchema: schemas.drag,
      handler: running('drag'),
    }),
    defineTool({
      name: 'browser_upload',
      integration: 'browser',
      description:
        "Put files into a web page's file input. Give the input, or the button that opens its chooser, or neither if a click has opened it. The form may still need submitting.",
      effect: 'write',
      keywords: ['file chooser', 'file picker', 'website'],
      inputSchema: schemas.upload,
      handler: upload,
    }),
    defineTool({
      name: 'browser_type',
      integration: 'browser',
      description:
        "Replace the text of a web page's field, given its ref. Without ref, type key by key where the focus is. Never ask for the user's password: let them sign in through browser_live_url.",
      effect: 'write',
      keywords: ['fill', 'form', 'input', 'enter', 'field', 'text box', 'write'],
      inputSchema: schemas.type,
      handler: running('type'),
    }),
    defineTool({
      name: 'browser_select',
      integration: 'browser',
      description:
        "Choose options in a web page's <select> list. For a drop-down made of other elements, use browser_click.",
      effect: 'write',
      keywords: ['dropdown', 'combobox', 'form', 'choose', 'pick', 'option'],
      inputSchema: schemas.select,
      handler: running('select'),
    }),
    defineTool({
      name: 'browser_key',
      integration: 'browser',
      description:
        'Press a key or a shortcut in the web page, on the element with the focus or on ref. Enter in a field submits its form. For text, use browser_type.',
      effect: 'write',
      keywords: ['keyboard', 'submit', 'hotkey', 'press', 'hit', 'enter', 'escape'],
      inputSchema: schemas.key,
      handler: running('key'),
    }),
    defineTool({
      name: 'browser_scroll',
      integration: 'browser',
      description:
        'Scroll the web page in a direction. With ref alone, bring that element into view; with both, scroll the pane that holds it. Needed only for screenshots and content that loads on scrolling.',
      effect: 'read',
      keywords: ['wheel', 'page down', 'page up', 'top', 'bottom'],
      inputSchema: schemas.scroll,
      handler: running('scroll'),
    }),
    defineTool({
      name: 'browser_wait_for',
      integration: 'browser',
      description:
        'Wait until words appear on the web page, or go from it, or the tab reaches an address, or a download ends. Use it after an action whose result takes time to load.',
      effect: 'read',
      keywords: ['loading', 'spinner'],
      inputSchema: schemas.wait_for,
      handler: running('wait_for'),
    }),
    defineTool({
      name: 'browser_evaluate',
      integration: 'browser',
      description:
        'Run JavaScript in the web page and get its result as JSON. Use it only where the other browser tools cannot do the job.',
      effect: 'destructive',
      keywords: ['script', 'js', 'execute'],
      inputSchema: schemas.evaluate,
      handler: running('evaluate'),
    }),
    defineTool({
      name: 'browser_tabs',
      integration: 'browser',
      description:
        'List, open, switch or close your tabs in the browser. The other browser tools act on your active tab.',
      effect: ({ action }) => (action === 'close' ? 'write' : 'read'),
      keywords: ['window', 'popup'],
      inputSchema: schemas.tabs,
      handler: running('tabs'),
    }),
    defineTool({
      name: 'browser_close',
      integration: 'browser',
      description:
        'Close all your tabs in the browser. Its cookies and site storage are kept for next time. For one tab, use browser_tabs.',
      effect: 'write',
      keywords: ['quit', 'exit'],
      inputSchema: schemas.close,
      handler: running('close'),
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

import { fileArg } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { SCREENSHOT } from '../agent/screenshot.ts'
import type { Downloaded } from './transfers.ts'

const url = z.string().trim().min(1).max(8192)
const ref = z
  .string()
  .regex(/^(f\d+)?e\d+$/, 'Expected a ref from browser_snapshot, such as "e12".')
  .describe('The element, by its ref in the latest browser_snapshot, such as "e12".')
const offset = z.int().min(0).default(0).describe('The nextOffset of the part before.')
const timeoutSeconds = (fallback: number) =>
  z.number().min(0.1).max(45).default(fallback).describe('How long to wait.')
const dialog = z
  .enum(['accept', 'dismiss'])
  .default('dismiss')
  .describe('The answer to a confirm, prompt or unsaved-changes dialog that this opens.')
const count = (...values: unknown[]) => values.filter((value) => value !== undefined).length

const x = z.number().min(0).max(SCREENSHOT.width).optional().describe('In screenshot pixels.')
const y = z.number().min(0).max(SCREENSHOT.height).optional().describe('In screenshot pixels.')
const target = { ref: ref.optional(), x, y }
const isTarget = ({ ref, x, y }: { ref?: string; x?: number; y?: number }) =>
  count(x, y) === (ref === undefined ? 2 : 0)
const NO_TARGET = 'Give either ref, or both x and y.'

/** Each tool's arguments. They are plain JSON, so a command can travel to another process. */
export const schemas = {
  navigate: z
    .object({
      url: url.optional().describe('An http or https address. Without a scheme, https.'),
      action: z.enum(['back', 'forward', 'reload']).optional().describe('In place of url.'),
      timeoutSeconds: timeoutSeconds(30),
      dialog,
    })
    .refine((args) => count(args.url, args.action) === 1, 'Give either url or action.'),

  snapshot: z.object({ offset }),

  read_text: z.object({ ref: ref.optional(), offset }),

  screenshot: z.object({
    force: z.boolean().default(false).describe('Send the image even if it has not changed.'),
  }),

  click: z
    .object({
      ...target,
      button: z.enum(['left', 'right', 'middle']).default('left').describe('The mouse button.'),
      double: z.boolean().default(false).describe('Click twice.'),
      dialog,
      promptText: z.string().max(10_000).optional().describe('What to enter in a prompt dialog.'),
    })
    .refine(isTarget, NO_TARGET),

  hover: z.object({ ...target, dialog }).refine(isTarget, NO_TARGET),

  drag: z
    .object({
      ...target,
      toRef: ref.optional().describe('The element to drop it on.'),
      toX: x,
      toY: y,
      dialog,
    })
    .refine(isTarget, NO_TARGET)
    .refine(
      ({ toRef, toX, toY }) => isTarget({ ref: toRef, x: toX, y: toY }),
      'Give either toRef, or both toX and toY.',
    ),

  upload: z
    .object({
      files: z.array(fileArg).min(1).max(100).describe('The files, each as {"$file": id}.'),
      ...target,
      dialog,
    })
    .refine((args) => isTarget(args) || count(args.ref, args.x, args.y) === 0, NO_TARGET),

  type: z.object({
    ref: ref.optional(),
    text: z.string().max(100_000).describe('What to type.'),
    submit: z.boolean().default(false).describe('Press Enter afterwards.'),
    dialog,
  }),

  select: z.object({
    ref,
    options: z.array(z.string().max(1000)).max(100).describe("The options' labels or values."),
    dialog,
  }),

  key: z.object({
    key: z
      .string()
      .min(1)
      .max(50)
      .describe('Such as "Enter", "Tab", "Escape", "ArrowDown" or "Control+a".'),
    ref: ref.optional(),
    dialog,
  }),

  scroll: z
    .object({
      direction: z
        .enum(['up', 'down', 'left', 'right'])
        .optional()
        .describe('Which way to scroll.'),
      screens: z.number().positive().max(100).default(0.9).describe('How far, in screens.'),
      ref: ref.optional(),
    })
    .refine((args) => count(args.direction, args.ref) > 0, 'Give direction, ref or both.'),

  wait_for: z
    .object({
      text: z.string().min(1).max(1000).optional().describe('Words that should be visible.'),
      textGone: z.string().min(1).max(1000).optional().describe('Words that should be gone.'),
      url: url.optional().describe('Part of the address that the tab should reach.'),
      download: z.boolean().optional().describe('True to wait until a download has ended.'),
      timeoutSeconds: timeoutSeconds(10),
    })
    .refine(
      (args) => args.download || count(args.text, args.textGone, args.url) > 0,
      'Give text, textGone, url or download.',
    ),

  evaluate: z.object({
    script: z
      .string()
      .min(1)
      .max(100_000)
      .describe('An expression, or a function to call: "async () => { …; return value }".'),
    timeoutSeconds: timeoutSeconds(10),
    dialog,
  }),

  tabs: z
    .object({
      action: z
        .enum(['list', 'open', 'switch', 'close'])
        .default('list')
        .describe('What to do with the tabs.'),
      id: z
        .int()
        .optional()
        .describe('The tab to switch to or close. Closes the active if absent.'),
      url: url.optional().describe('What to open in the new tab.'),
    })
    .refine(({ action, id }) => action !== 'switch' || id !== undefined, 'To switch, give id.'),

  close: z.object({}),
}

export type ToolArgs<Name extends keyof typeof schemas> = z.output<(typeof schemas)[Name]>

/** An upload is two commands, with the files' content sent between them. */
type AllArgs = { [Name in Exclude<keyof typeof schemas, 'upload'>]: ToolArgs<Name> } & {
  choose: Omit<ToolArgs<'upload'>, 'files'> & { count: number }
  attach: Pick<ToolArgs<'upload'>, 'dialog'> & {
    upload: string
    files: { name: string; type: string }[]
  }
}

export type CommandName = keyof AllArgs
export type Args<Name extends CommandName> = AllArgs[Name]
export type Command = { [Name in CommandName]: { name: Name; args: Args<Name> } }[CommandName]
export type CommandResult = Record<string, unknown> & { notes?: string[]; downloads?: Downloaded[] }

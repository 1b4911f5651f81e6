import { text } from '@workbench/git-kit'
import { defineTool, pageArgs, path, requireChange } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, getPage, type Linked, quoted } from './api.ts'
import { PullRef, pullPath, Repo, repoPath, uuid } from './args.ts'
import { currentUser, toUser, type User } from './users.ts'

export interface Participant {
  user: User
  state: 'approved' | 'changes_requested' | null
}

export interface Pull extends Linked {
  id: number
  title: string
  summary?: { raw: string }
  state: string
  draft?: boolean
  author: User
  source: { branch: { name: string }; commit: { hash: string } | null }
  destination: { branch: { name: string } }
  merge_commit?: { hash: string } | null
  close_source_branch: boolean
  reviewers?: User[]
  participants?: Participant[]
  comment_count: number
  task_count: number
  updated_on: string
}

export const outline = (pull: Pull) => ({
  number: pull.id,
  title: pull.title,
  state: pull.state.toLowerCase(),
  draft: pull.draft,
  author: pull.author.display_name,
  head: pull.source.branch.name,
  base: pull.destination.branch.name,
  updatedAt: pull.updated_on,
  url: pull.links.html.href,
})

const withReviewers = (pull: Pull) => ({
  ...outline(pull),
  reviewers: (pull.reviewers ?? []).map(toUser),
})

const STATES = {
  open: ['OPEN'],
  merged: ['MERGED'],
  declined: ['DECLINED'],
  all: ['OPEN', 'MERGED', 'DECLINED', 'SUPERSEDED'],
}

const person = uuid('From bitbucket_search_users or bitbucket_get_me.')
const people = (description: string) => z.array(person).optional().describe(description)

const toEndpoint = (name: string | undefined) => name && { branch: { name } }

/** Bitbucket refuses a list that includes the author, as the default reviewers often do. */
const toReviewers = (uuids: string[], author: User) =>
  uuids.filter((uuid) => uuid !== author.uuid).map((uuid) => ({ type: 'user', uuid }))

export const listPrs = defineTool({
  name: 'bitbucket_list_prs',
  description:
    'List the pull requests of one Bitbucket repository by state, branch, author or reviewer, newest first. For what awaits your review, pass your uuid from bitbucket_get_me as reviewer.',
  integration: 'atlassian-bitbucket',
  effect: 'read',
  keywords: ['open prs', 'my prs', 'merged', 'pending', 'to review', 'waiting for review'],
  inputSchema: Repo.extend({
    state: z
      .enum(['open', 'merged', 'declined', 'all'])
      .default('open')
      .describe('Which ones to list.'),
    query: text('Only titles that hold this.').optional(),
    author: person.optional(),
    reviewer: person.optional(),
    head: text('Only from this branch.').optional(),
    base: text('Only into this branch.').optional(),
    sort: z.enum(['created', 'updated']).default('created').describe('The date to sort by.'),
    // Bitbucket refuses larger pages of this list.
    ...pageArgs({ maxLimit: 50 }),
  }),
  async handler(ctx, args) {
    const states = STATES[args.state].map((state) => `state = ${quoted(state)}`)
    const tests = Object.entries({
      'title ~': args.query,
      'author.uuid =': args.author,
      'reviewers.uuid =': args.reviewer,
      'source.branch.name =': args.head,
      'destination.branch.name =': args.base,
    }).flatMap(([test, value]) => (value ? `${test} ${quoted(value)}` : []))
    // The state goes in the filter, because Bitbucket ignores the `state` parameter beside one.
    const filters = {
      q: [`(${states.join(' OR ')})`, ...tests].join(' AND '),
      sort: `-${args.sort}_on`,
    }
    const page = await getPage<Pull>(ctx, path`${repoPath(args)}/pullrequests`, args, filters)
    return { pullRequests: page.items.map(outline), nextCursor: page.nextCursor }
  },
})

export const getPr = defineTool({
  name: 'bitbucket_get_pr',
  description:
    'Read one Bitbucket pull request: description, reviewers, and who approved or asked for changes. For the code, use bitbucket_get_pr_diff; for builds, bitbucket_list_pr_checks.',
  integration: 'atlassian-bitbucket',
  effect: 'read',
  keywords: ['details', 'approvals', 'status', 'view', 'author', 'state', 'summarize'],
  inputSchema: PullRef,
  async handler(ctx, args) {
    const pull = await api(ctx).get<Pull>(pullPath(args))
    const who = (verdict: Participant['state']) =>
      (pull.participants ?? [])
        .filter(({ state }) => state === verdict)
        .map(({ user }) => user.display_name)
    return {
      ...withReviewers(pull),
      body: pull.summary?.raw,
      headSha: pull.source.commit?.hash,
      approvedBy: who('approved'),
      changesRequestedBy: who('changes_requested'),
      comments: pull.comment_count,
      openTasks: pull.task_count,
    }
  },
})

export const createPr = defineTool({
  name: 'bitbucket_create_pr',
  description:
    'Open a Bitbucket pull request from a branch that already holds the commits. For the usual reviewers, see bitbucket_list_default_reviewers.',
  integration: 'atlassian-bitbucket',
  effect: 'write',
  keywords: ['new pr', 'propose changes', 'submit', 'raise'],
  inputSchema: Repo.extend({
    title: text('One line.'),
    head: text('The source branch, with the changes.'),
    base: text('The branch to merge into. By default, the default branch.').optional(),
    body: z.string().optional().describe('The description, in Markdown.'),
    draft: z.boolean().optional().describe('Open it as a draft.'),
    reviewers: people('Their uuids. Your own is left out.'),
    deleteBranch: z.boolean().optional().describe('Delete the source branch once it is merged.'),
  }),
  async handler(ctx, { reviewers, ...args }) {
    const json = {
      type: 'pullrequest',
      title: args.title,
      description: args.body,
      draft: args.draft,
      source: toEndpoint(args.head),
      destination: toEndpoint(args.base),
      reviewers: reviewers && toReviewers(reviewers, await currentUser(ctx)),
      close_source_branch: args.deleteBranch,
    }
    return withReviewers(await api(ctx).post<Pull>(path`${repoPath(args)}/pullrequests`, { json }))
  },
})

export const updatePr = defineTool({
  name: 'bitbucket_update_pr',
  description:
    'Edit or retarget an open Bitbucket pull request, set its reviewers or mark it ready. Fields left out stay as they are.',
  integration: 'atlassian-bitbucket',
  effect: 'write',
  keywords: [
    'rename',
    'add reviewer',
    'request review',
    'change description',
    'draft',
    'destination branch',
  ],
  inputSchema: PullRef.extend({
    title: text('The new title.').optional(),
    body: z.string().optional().describe('Replaces the description. Markdown.'),
    base: text('The new branch to merge into.').optional(),
    draft: z.boolean().optional().describe('false marks it ready for review.'),
    reviewers: people('Replaces all reviewers: to add one, include the uuids that it has.'),
  }),
  async handler(ctx, { workspace, repo, number, ...changes }) {
    requireChange(changes)
    const target = pullPath({ workspace, repo, number })
    // Bitbucket clears fields that an update leaves out.
    const pull = await api(ctx).get<Pull>(target)
    const reviewers = changes.reviewers ?? (pull.reviewers ?? []).map(({ uuid }) => uuid)
    const json = {
      type: 'pullrequest',
      title: changes.title ?? pull.title,
      description: changes.body ?? pull.summary?.raw,
      draft: changes.draft ?? pull.draft,
      destination: toEndpoint(changes.base ?? pull.destination.branch.name),
      reviewers: toReviewers(reviewers, pull.author),
      close_source_branch: pull.close_source_branch,
    }
    return withReviewers(await api(ctx).put<Pull>(target, { json }))
  },
})

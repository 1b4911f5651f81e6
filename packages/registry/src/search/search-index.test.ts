import { describe, expect, test } from 'vitest'
import {
  createSearchIndex,
  createSearchIndexAsync,
  nearNamesAsync,
  restoreSearchIndex,
  searchAll,
  searchAllAsync,
} from './index.ts'

const tool = (name, description = '', more = {}) => ({ name, description, ...more })
const github = { group: 'github GitHub' }
const tools = [
  tool('github_get_pr_diff', 'Get a pull request as a diff.', github),
  tool('github_get_pr', 'Get a pull request by number.', github),
  tool('github_list_prs', 'List the pull requests of a project.', github),
  tool('github_merge_pr', 'Merge a pull request.', github),
  tool('github_list_repos', 'List what you can push to.', github),
  tool('github_create_issue', 'Create an issue.', github),
  tool('jira_create_issue', 'Create an issue.', { group: 'atlassian-jira Jira' }),
  tool('jira_get_issue', 'Get an issue.', { group: 'atlassian-jira Jira' }),
  tool('gitlab_list_mrs', 'List what awaits review.'),
  tool('slack_send_message', 'Post to a channel.'),
  tool('slack_send_dm', 'Write to one person.'),
  tool('google_gmail_send', 'Send an email.'),
  tool('calendar_freebusy'),
  tool('run_nrql', 'Run a query.', { keywords: ['latency', 'error rate'] }),
  tool('getHTTPStatus'),
  tool('billing.invoice.void'),
  tool('menu', 'Le menu du café.'),
  tool('tianqi', '查询城市的天气预报'),
  tool('huoche', '查询火车票余票'),
]
const index = createSearchIndex(tools)
const names = (query, options = {}, from = index) =>
  from.search(query, { limit: 5, ...options }).map((hit) => hit.doc.name)

describe('ranking', () => {
  test.each([
    ['merging', 'github_merge_pr'],
    ['http status', 'getHTTPStatus'],
    ['void an invoice', 'billing.invoice.void'],
    ['listRepos', 'github_list_repos'],
    ['free busy', 'calendar_freebusy'],
    ['what is the latency?', 'run_nrql'],
    ['atlassian create', 'jira_create_issue'],
    ['my repositories', 'github_list_repos'],
    ['a direct message', 'slack_send_dm'],
    ['merge requests', 'gitlab_list_mrs'],
    ['show my PRs', 'github_list_prs'],
    ['get a pull request', 'github_get_pr'],
    ['make a ticket in Jira', 'jira_create_issue'],
    ['show the Jira ticket', 'jira_get_issue'],
    ['mail', 'google_gmail_send'],
    ['invoise', 'billing.invoice.void'],
    ['craete jria isue', 'jira_create_issue'],
    ['calen', 'calendar_freebusy'],
    ['ＣＡＦＥ', 'menu'],
    ['明天北京的天气怎么样', 'tianqi'],
    ['票', 'huoche'],
  ])('%s finds %s first', (query, name) => {
    expect(names(query)[0]).toBe(name)
  })

  test('a mistyped word still finds its synonyms', () => {
    expect(names('tikcet')).toEqual(names('ticket'))
    expect(names('ticket')).toContain('jira_get_issue')
  })

  test('a word beats its synonym, however rare the synonym is', () => {
    const docs = [tool('a_ticket'), tool('a_issue'), tool('b_issue'), tool('c_issue')]
    expect(names('issue', {}, createSearchIndex(docs)).at(-1)).toBe('a_ticket')
  })

  test('a limit keeps the best hits, in falling order', () => {
    const all = index.search('get github issue', { limit: 100 })
    expect(all.length).toBeGreaterThan(5)
    expect(all).toEqual(all.toSorted((a, b) => b.score - a.score))
    expect(index.search('get github issue', { limit: 3 })).toEqual(all.slice(0, 3))
    expect(index.search('get github issue', { limit: 0 })).toEqual([])
  })
})

describe('reading a request', () => {
  const first = (query, docs) => names(query, {}, createSearchIndex(docs))[0]

  // In each case the tool that must lose is listed first, so that it would win a tie.
  test.each([
    ['which labels are there?', 'list_labels'],
    ['could you please make labels', 'create_labels'],
    ['take the labels off', 'delete_labels'],
    ['open a label', 'create_labels'],
  ])('the verb of "%s" picks %s', (query, name) => {
    const docs = ['send_labels', 'delete_labels', 'create_labels', 'list_labels']
    expect(
      first(
        query,
        docs.map((each) => tool(each)),
      ),
    ).toBe(name)
  })

  test('an effect stands in for a name with no verb', () => {
    const docs = [tool('a_notes', '', { effect: 'write' }), tool('b_notes', '', { effect: 'read' })]
    expect(first('notes', docs)).toBe('a_notes')
    expect(first('what are my notes', docs)).toBe('b_notes')
  })

  test('a named service outweighs a rarer word of another', () => {
    const docs = [
      tool('chat_list_posts', 'List posts and their authors.', { group: 'chat' }),
      ...['list_posts', 'a', 'b'].map((name) => tool(`forum_${name}`, '', { group: 'forum' })),
    ]
    expect(first('posts and authors', docs)).toBe('chat_list_posts')
    expect(first('forum posts and authors', docs)).toBe('forum_list_posts')
  })

  test.each([
    ['OPS-12', 'jira_get_issue', 'show '],
    ['#general', 'slack_send_message', 'hello to '],
    ['https://github.com/a/b/pull/7', 'github_get_pr', 'what is '],
    ['"void the invoice"', 'google_gmail_send', 'send an email: '],
    ['saying void the invoice', 'google_gmail_send', 'send an email '],
  ])('%s leads to %s', (value, name, start) => {
    expect(names(start + value)[0]).toBe(name)
  })

  test('a sentence that points to another tool counts for little', () => {
    const docs = [
      tool('a', 'Read a file. For history, use get_log.'),
      tool('b', 'Read every entry ever made in the long history of one single branch.'),
    ]
    expect(first('history', docs)).toBe('b')
  })

  test('a keyword matches as a phrase, stop words included', () => {
    const docs = [tool('a', '', { keywords: ['who'] }), tool('b', '', { keywords: ['who am I'] })]
    expect(first('who', docs)).toBe('a')
    expect(first('who am I', docs)).toBe('b')
  })
})

describe('filter and boost', () => {
  const isJira = (doc) => doc.name.startsWith('jira')

  test('a filter applies before the limit, and to exact names', () => {
    expect(names('github_create_issue', { limit: 1 })).toEqual(['github_create_issue'])
    expect(names('github_create_issue', { limit: 1, filter: isJira })).toEqual([
      'jira_create_issue',
    ])
  })

  test('a boost settles a tie', () => {
    expect(names('create issue')[0]).toBe('github_create_issue')
    const boost = (doc) => (isJira(doc) ? 1.3 : 1)
    expect(names('create issue', { boost })[0]).toBe('jira_create_issue')
  })

  test('no boost overtakes an exact name', () => {
    const boost = (doc) => (isJira(doc) ? 100 : 1)
    expect(names('github create issue', { boost })[0]).toBe('jira_create_issue')
    expect(names(' `GitHub_create_issue` ', { boost })[0]).toBe('github_create_issue')
  })
})

describe('odd input', () => {
  test.each([
    '',
    ' \n',
    '?!.*(\\',
    '__proto__',
    'constructor',
    'the of',
    '\ud800',
    'x'.repeat(2000),
  ])('query %# finds nothing', (query) => {
    expect(names(query)).toEqual([])
    expect(index.nearNames(query)).toEqual([])
  })

  test.each(['__proto__', 'constructor', 'the', 'The', '+++'])('a tool may be named %s', (name) => {
    const odd = ['__proto__', 'constructor', 'the', 'The', '+++'].map((each) => tool(each))
    expect(names(name, {}, createSearchIndex(odd))[0]).toBe(name)
  })

  test('the first 300 words are read', () => {
    expect(names(`${'a '.repeat(299)}invoice`)).toEqual(['billing.invoice.void'])
    expect(names(`${'a '.repeat(300)}invoice`)).toEqual([])
  })

  test('the first 2,000 characters are read', () => {
    expect(names('invoice'.padStart(2000))).toEqual(['billing.invoice.void'])
    expect(names('invoice'.padStart(2007))).toEqual([])
  })
})

describe('searchAll', () => {
  test.each(['make a jira ticket', 'list prs', 'invoise', '查询天气', 'run_nrql'])(
    'scores %s as one index of everything would',
    (query) => {
      const parts = [tools.slice(0, 6), [], tools.slice(6, 7), tools.slice(7)]
      const hits = searchAll(parts.map(createSearchIndex), query, { limit: 10 })
      expect(hits).not.toEqual([])
      expect(hits).toEqual(index.search(query, { limit: 10 }))
    },
  )

  test('keeps tools of the same name apart', () => {
    const servers = ['notion', 'linear'].map((group) =>
      createSearchIndex([tool('search', '', { group })]),
    )
    const groups = searchAll(servers, 'search linear', { limit: 5 }).map((hit) => hit.doc.group)
    expect(groups).toEqual(['linear', 'notion'])
  })
})

describe('nearNames', () => {
  test.each([
    ['github_lsit_prs', 'github_list_prs'],
    ['slack.sendMessage', 'slack_send_message'],
    ['send_dm', 'slack_send_dm'],
    ['gmail_send', 'google_gmail_send'],
    ['jira_issue_create', 'jira_create_issue'],
    ['github_list_pull_requests', 'github_list_prs'],
  ])('%s suggests %s first', (typed, name) => {
    expect(index.nearNames(typed)[0]).toBe(name)
  })

  test('gives at most five, and only what the filter allows', () => {
    expect(index.nearNames('github')).toHaveLength(5)
    expect(index.nearNames('create_issue')).toContain('jira_create_issue')
    expect(index.nearNames('create_issue', (doc) => doc.group === github.group)).toEqual([
      'github_create_issue',
    ])
  })
})

describe('in a server', () => {
  test('a corpus that has crossed threads gives the same hits', () => {
    const copy = restoreSearchIndex(tools, structuredClone(index.corpus))
    expect(copy.search('merge a pul request', { limit: 5 })).toEqual(
      index.search('merge a pul request', { limit: 5 }),
    )
    expect(names('merge a pul request', {}, copy)[0]).toBe('github_merge_pr')
  })

  test('other work runs while a long list is indexed', async () => {
    const many = Array.from({ length: 10_000 }, (_, n) => tool(`get_${n}`, `Read thing${n}.`))
    let hasRun = false
    setImmediate(() => (hasRun = true))
    const built = await createSearchIndexAsync(many)
    expect(hasRun).toBe(true)
    const [hit] = await searchAllAsync([index, built], 'thing4321', { limit: 1 })
    expect(hit.doc.name).toBe('get_4321')
  })

  test('the nearest name comes first, whichever index has it', async () => {
    const indexes = [[tool('github_list_prs')], [tool('gitlab_list_mrs')]]
    const near = await nearNamesAsync(
      indexes.map((docs) => createSearchIndex(docs)),
      'gitlab_lsit_mrs',
    )
    expect(near).toEqual(['gitlab_list_mrs', 'github_list_prs'])
  })
})

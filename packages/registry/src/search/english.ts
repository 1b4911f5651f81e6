/** Grammar, then the padding of a polite request. */
export const STOP_WORDS = new Set(
  `a about above after again all also am an and another any anything are aren as at be
  because been before being below between both but by can could couldn did didn do
  does doesn doing don down during each either else etc even ever every few for from
  further had has hasn have haven having he her here hers him his how however i if in
  into is isn it its itself just let may maybe me might mine more most much must my
  myself no nor not of off on once only onto or other our ours out over own per quite
  same shall she should so some something such than that the their theirs them then
  there these they this those through to too under until up upon us very via was wasn
  we were what when where whether which while whom whose why will with within without
  would yet you your yours

  able according assist assistance based best give good hello help hey hi include including
  kindly know like need needs ok particular please possible provide really regarding
  related specific thank thanks use using want wants`.split(/\s+/),
)

/** Other ways to write a word, of one or two words each. They are replaced in tools and queries. */
export const SAME_WORD: Record<string, string> = {
  app: 'application',
  approve: 'sign off, lgtm',
  auth: 'authentication',
  config: 'configuration, cfg',
  database: 'db, dbs',
  close: 'shut down',
  delete: 'get rid, throw away, take down',
  directory: 'dir',
  dm: 'dms, direct message, private message',
  doc: 'document',
  email: 'e mail',
  env: 'environment',
  id: 'ids, identifier',
  image: 'img',
  info: 'information',
  kubernetes: 'k8s',
  login: 'sign in, log in, logged in, signed in',
  lookup: 'look up, look for, look through, track down, dig up',
  message: 'msg, msgs',
  mr: 'mrs, merge request',
  newrelic: 'new relic',
  org: 'organization, organisation',
  pr: 'prs, pull request',
  repo: 'repository',
  rerun: 're run',
  send: 'sent',
  setup: 'set up, spin up',
  show: 'tell me, pull up, bring up',
  start: 'kick off, fire off',
  summarize: 'summarise, sum up',
  write: 'wrote, written',
}

/** Each word of a group also finds the others, for less. A word may be in several groups. */
export const SYNONYMS = [
  'get show read view fetch retrieve see display',
  'list show browse enumerate',
  'search find lookup locate query',
  'create make new add setup',
  'update edit change modify amend',
  'delete remove trash erase discard',
  'send post',
  'write compose draft',
  'append add insert',
  'run trigger start execute launch',
  'cancel stop abort kill halt terminate',
  'retry rerun restart',
  'decline reject refuse',
  'approve accept',
  'reply respond answer',
  'issue ticket bug',
  'task todo ticket',
  'pr mr',
  'email mail inbox',
  'message dm chat',
  'comment note remark feedback',
  'user person people member colleague teammate coworker',
  'event meeting appointment',
  'calendar agenda schedule',
  'folder directory',
  'file attachment',
  'sheet spreadsheet workbook',
  'slide presentation deck',
  'pipeline build ci workflow',
  'label tag',
  'link url permalink',
  'reaction react emoji',
  'permission access share',
  'image picture photo',
  'alert alarm',
  'info detail metadata',
  'status state',
  'code source',
  'website site webpage',
  'copy duplicate',
  'chart graph widget',
  'guest attendee invitee participant',
  'diff patch',
  'release version',
]

/** Words that find others but are not found by them: renaming updates, but few updates rename. */
export const LEADS_TO: Record<string, string> = {
  'extend shorten bump swap rename reschedule assign reassign reword fix correct set postpone reopen':
    'update',
  'close resolve finish complete done mark': 'update transition',
  move: 'update transition',
  open: 'create get',
  shut: 'close',
  'format restyle': 'update style',
  'hook connect': 'add link',
  'summarize describe explain': 'get read',
  'discussion said': 'comment',
  'web website webpage button form dropdown': 'browser',
  gh: 'github',
  gcal: 'calendar',
  gdrive: 'drive',
  'gdoc gdocs': 'doc',
  'gsheet excel': 'sheet',
  'powerpoint slideshow': 'slide',
  'standup sync interview lunch dinner demo workshop': 'event',
  'email mail inbox': 'gmail',
  'meeting appointment': 'calendar',
  'file raise submit book schedule start arrange track log': 'create',
  'tell notify ping announce say forward': 'send message',
  'message email': 'send',
  'reply respond answer': 'comment send',
  'tell ask say thank': 'comment',
  'check look lookup inspect grab pull': 'get read',
  'find see': 'list',
  'save put store attach': 'upload write',
  'cancel drop undo unsend': 'delete remove',
  leave: 'add',
  'who someone somebody': 'user',
  'change touch': 'diff',
  codebase: 'code repo',
  conversation: 'thread history',
  project: 'repo',
  repo: 'project',
  wiki: 'page confluence',
  'available availability': 'free busy',
}

/** `act` is any other change, such as sending, merging or running. */
export type Action = 'read' | 'list' | 'create' | 'change' | 'delete' | 'act'

/** The words that tell what a request asks for, or what a tool's name does, wherever they stand. */
export const VERBS: Record<Action, string> = {
  read: `get read show view see fetch retrieve display download summarize summarise describe
    inspect explain lookup`,
  list: 'list search find locate browse enumerate grep',
  create: 'create add append insert upload publish compose',
  change: `update edit modify amend rename retitle reword rewrite revise replace overwrite move
    reassign reschedule postpone reopen assign unassign transition configure`,
  delete: `delete remove erase discard wipe cancel abort kill halt terminate stop decline reject
    abandon withdraw undo unsend revoke`,
  act: `send approve trigger retry rerun restart redo respond react join notify announce execute
    dispatch accept click submit`,
}

/** Words that are as often nouns or adjectives, so they tell only at the start of a request. */
export const OPENING_VERBS: Record<Action, string> = {
  read: 'open check look pull print cat catch status details info',
  list: 'recent latest newest upcoming overdue unread',
  create: `make new setup file raise log book schedule write draft save store record build
    generate track arrange plan organize report attach block cut`,
  change:
    'change set fix correct mark label tag bump swap resolve complete finish archive star push shift format switch turn',
  delete: 'trash drop clear bin scrap',
  act: `put give say post reply answer comment tell ask ping message dm email mail forward merge squash run start
    launch share invite close shut fill type press deploy leave request thank remind`,
}

/** A request that opens with one of these is a question, which reading answers. */
export const QUESTION_WORDS = `what whats which who whose when where why how am is are was were do
  does did has have had any anything anyone`

/** Verbs so common in tools' names that a request need not say them. */
export const PLAIN_VERBS = 'get list search create add update'

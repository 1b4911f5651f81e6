export { get, search } from './read.ts'
export { append, batchUpdate, create, createFromMarkdown } from './write.ts'

// A thread imports this by its address, so the bundle must keep it apart: import it only with `import()`.
export { toMarkdown } from './render.ts'
export const moduleUrl = import.meta.url

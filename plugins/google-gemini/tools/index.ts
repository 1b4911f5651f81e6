export { generate } from './generate.ts'
export { listModels } from './models.ts'

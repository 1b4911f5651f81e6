export type { Holder } from './claims.ts'
export { unreachable } from './post.ts'
export {
  CALL_PATH,
  createReplicas,
  type ForUser,
  type Replicas,
  type ReplicasOptions,
  type Work,
} from './replicas.ts'
export type { Routing } from './router.ts'
export type { Resource } from './tenures.ts'

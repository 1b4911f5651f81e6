export type {
  Drafted,
  Exchange,
  Header,
  LearnedArgument,
  LearnedTool,
  Recording,
  ToolEdit,
  Typed,
} from './recording.ts'

// Types only: none of the server's code reaches the browser.
export type {
  Api,
  AuthorizeError,
  CallbackError,
  PeopleOpenApi,
  SignInErrorCode,
} from '@workbench/server/api'

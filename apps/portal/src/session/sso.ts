export const ssoUrl = (next = '/') => `/api/auth/oidc/start?${new URLSearchParams({ next })}`

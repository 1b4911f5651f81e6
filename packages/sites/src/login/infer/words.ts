// Addresses and the names in markup are in English on most sites, whatever language they show.

/** In an address or a name: it belongs to logging in. */
export const LOGIN =
  /log[-_ ]?[io]n|sign[-_ ]?[io]n|anmeld|einlogg|connexion|iniciar|accedi|inlogg|sessions?\/new/i

/** In an address: a page between the password and the site. */
export const INTERSTITIAL =
  /2fa|mfa|otp|two[-_]?(factor|step)|second[-_]?factor|verif|challenge|consent|authoriz|webauthn|passkey|saml|sso\b|oidc|oauth/i

/** A GET of such an address may end the session or change something. */
export const UNSAFE =
  /log[-_ ]?(out|off)|sign[-_ ]?(out|off)|abmeld|auslogg|d[eé]conne|cerrar|salir|\bsair\b|\besci\b|uitlogg|delete|remove|destroy|revoke|disconnect|unsubscribe|refresh|renew|rotate|reset|shutdown|restart|callback/i

/** In a field's name or label: it takes a one-time code. */
export const CODE = /otp|2fa|mfa|one.?time|passcode|verif|\bcode\b|[-_]code|token|\bpin\b|numeric/i

export const CSRF = /[cx]srf|authenticity_token|^_token$|requestverificationtoken|requesttoken/i

/** Whether a part of an address or a name may have been made for one visit or one user. */
export const isGenerated = (text: string) =>
  /\d{4}/.test(text) ||
  text
    .split(/[^\w-]+/)
    .some(
      (word) => word.length >= 16 && (/\d/.test(word) || word.replace(/[^A-Z]/g, '').length > 4),
    ) ||
  text.split(/[^a-z\d]+/i).some((word) => (word.match(/\d[a-z]|[a-z]\d/gi) ?? []).length > 1)

/** Whether the address will mean the same on another day, and to another user. */
export function isLasting({ pathname, searchParams, hash }: URL): boolean {
  const isOnce = ([name, value]: [string, string]) =>
    value !== '' &&
    (isGenerated(`${name} ${value}`) ||
      /^(state|nonce|code|ticket|token)$/i.test(name) ||
      (/id$/i.test(name) && /^\d+$/.test(value)))
  const path = pathname + hash
  return (
    path.length < 300 &&
    !isGenerated(path) &&
    !/\/\d+(\/|$)/.test(path) &&
    ![...searchParams].some(isOnce)
  )
}

export const escapeRegExp = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

import { isEncryptedOrLocal } from '@workbench/egress'
import type { Field, LoginForm } from './forms.ts'
import type { Seen } from './seen.ts'

const CAPTCHA = /captcha|turnstile|challenges\.cloudflare\.com|arkose/i
const BY_APP = /authenticator|\btotp\b|_totp|totp_|\bapp(lication)?\b|aplicaci|aplicativo/i
const BY_MESSAGE =
  /\bsms\b|text message|\btexted\b|e-?mail|courriel|correo|\bsent\b|gesendet|envoyé|enviado|inviato/i

function codeObstacle({ target, url, value }: Field): string | undefined {
  const text = [target.label, target.hints, target.around, URL.parse(url)?.pathname].join(' ')
  if (BY_MESSAGE.test(text) && !BY_APP.test(text)) return 'The site sent you a code by mail or SMS'
  const isTotp = target.boxes ? /^\d*$/.test(value) : /^\d{6,8}$/.test(value.replace(/[\s-]/g, ''))
  return isTotp ? undefined : 'The code that you typed is not one from an authenticator app'
}

/** Why no recipe can repeat this login, as the start of a sentence. */
export function obstacleIn(forms: LoginForm[], { actions, exchanges }: Seen): string | undefined {
  const fields = forms.flatMap((form) => form.fields)
  const solved = actions.some(
    ({ url, target, place }) =>
      CAPTCHA.test(`${target.hints} ${target.label}`) || (place === 'frame' && CAPTCHA.test(url)),
  )
  if (solved) return 'The login has a captcha'
  if (exchanges.some(({ body }) => body?.includes('authenticatorData'))) {
    return 'The login takes a passkey or a security key'
  }
  const byCode = fields.map((it) => it.role === 'code' && codeObstacle(it)).find(Boolean)
  if (byCode) return byCode
  if (fields.length === 0) {
    return 'You typed no password, as with a passkey, a link by mail or an approval on a phone'
  }
  for (const { place, target, url } of fields) {
    if (place !== 'main') return `The login form is in a ${place}, where a recipe never types`
    if (target.type === 'select') return 'The login form has a list to choose from'
    if (/textarea|editor/.test(target.type)) return 'The login form has a field of several lines'
    const page = URL.parse(url)
    if (!page || !isEncryptedOrLocal(page)) {
      return `The login page at ${page?.host} does not use https, and a recipe never types a password without it`
    }
  }
  return undefined
}

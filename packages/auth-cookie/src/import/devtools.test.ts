import { describe, expect, it } from 'vitest'
import { importCookies } from '../index.ts'

const site = { loginUrl: 'https://app.example.com/login', targetDomain: 'app.example.com' }
const tokenSite = { ...site, storageToken: { key: 'auth-tokens' } }
const NOW = Date.UTC(2030, 0)
const read = (input, from = site) => importCookies(from, input, NOW)
const pairs = (input, from = site) =>
  read(input, from).cookies.map((it) => `${it.name}=${it.value}`)
const r = String.raw

// Each has a character that some shell treats specially.
const COOKIES = ['sid=s%3Aab+c/d==', 'user="2|1:0|x&y"', "ga=GS2$o1!it's^"]
const FIREFOX = 'User-Agent: Mozilla/5.0 (X11; rv:140.0) Gecko/20100101 Firefox/140.0'

describe('a copied request', () => {
  it.each([
    [
      'Chrome, for bash',
      r`curl 'https://app.example.com/x?a=\[1\]' \
  -H 'accept: */*' \
  -b $'sid=s%3Aab+c/d==; user="2|1:0|x&y"; ga=GS2$o1\u0021it\'s^' \
  -H 'referer: https://other.example/' \
  --data-raw '-b evil=1'`,
    ],
    [
      'Firefox, for bash',
      r`curl 'https://app.example.com/' --compressed -X POST -H '${FIREFOX}' -H $'Cookie: sid=s%3Aab+c/d==; user="2|1:0|x&y"; ga=GS2$o1\041it\'s\x5e'`,
    ],
    [
      'a Firefox that writes carets for bash',
      r`curl 'https://app.example.com/' -H '${FIREFOX}' -H $'Cookie: sid=s%3Aab+c/d==; user="2^|1:0^|x^&y"; ga=GS2$o1\041it\'s^'`,
    ],
    [
      'Chrome, for cmd',
      r`curl ^"https://app.example.com/x?a=1^&b=2^" ^
  -H ^"accept: */*^" ^
  -b ^"sid=s^%^3Aab+c/d==; user=^\^"2^|1:0^|x^&y^\^"; ga=GS2^$o1^!it's^^^"`.replaceAll(
        '\n',
        '\r\n',
      ),
    ],
    [
      'an older Chrome, for cmd',
      r`curl "https://app.example.com/" ^
  -H "cookie: sid=s^%^3Aab+c/d==; user=^\^"2^|1:0^|x&y^\^"; ga=GS2^$o1^!it's^^" ^
  --compressed`,
    ],
    [
      'Firefox, for Windows',
      r`curl.exe ^"https://app.example.com/^" ^
  -H ^"${FIREFOX}^" ^
  -H ^"Cookie: sid=s^%^3Aab+c/d==; user=\"2^|1:0^|x&y\"; ga=GS2\$o1^!it's^^^"`,
    ],
    [
      'an older Firefox, for Windows',
      `curl "https://app.example.com/" -H "Cookie: sid=s"%"3Aab+c/d==; user=""2|1:0|x&y""; ga=GS2$o1!it's^"`,
    ],
    [
      'curl in PowerShell',
      'curl.exe "https://app.example.com/" `\n  -H "Cookie: sid=s%3Aab+c/d==; user=`"2|1:0|x&y`"; ga=GS2`$o1!it\'s^"',
    ],
    [
      'PowerShell',
      [
        '$session = New-Object Microsoft.PowerShell.Commands.WebRequestSession',
        '$session.UserAgent = "Mozilla/5.0"',
        ...[
          '"sid", "s%3Aab+c/d=="',
          '"user", "`"2|1:0|x&y`""',
          '"ga", "GS2`$o1$([char]33)it\'s^"',
        ].map(
          (it) =>
            `$session.Cookies.Add((New-Object System.Net.Cookie(${it}, "/", ".example.com")))`,
        ),
        'Invoke-WebRequest -UseBasicParsing -Uri "https://app.example.com/" `',
        '-WebSession $session `',
        '-Headers @{\n"Accept"="*/*"\n}',
      ].join('\n'),
    ],
    [
      'all requests, with a prompt and a code fence',
      `\`\`\`bash\n$ curl 'https://app.example.com/login' -b 'sid=old' ;\ncurl --url https://app.example.com/ --cookie 'sid=s%3Aab+c/d==; user="2|1:0|x&y"; ga=GS2$o1!it'\\''s^' ;\ncurl 'https://ads.example/' -b 'ad=1'\n\`\`\``,
    ],
    [
      "Firefox's cookies, in German, beside the response's",
      JSON.stringify({
        'Antwort-Cookies': { next: { value: '1', path: '/' } },
        'Anfrage-Cookies': { sid: 's%3Aab+c/d==', user: '"2|1:0|x&y"', ga: "GS2$o1!it's^" },
      }),
    ],
    [
      "Firefox's headers",
      {
        'En-têtes de la requête (1,2 Ko)': {
          headers: [
            { name: 'Cookie', value: COOKIES.join('; ') },
            { name: 'Host', value: 'app.example.com' },
          ],
        },
      },
    ],
  ])('from %s gives its cookies', (_, input) => {
    expect(pairs(input)).toEqual(COOKIES)
  })

  it('keeps what a shell would run as text', () => {
    expect(pairs('curl https://app.example.com -b "a=$(id)$HOME"')).toEqual(['a=$(id)$HOME'])
  })

  it('encodes again what Firefox decoded, where the site could not read it otherwise', () => {
    const shown = { a: 'x;y', b: 'GrÃ¼', rails: 'a+b=--c/d', plain: 's:a+b' }
    expect(pairs({ 'Request Cookies': shown })).toEqual([
      'a=x%3By',
      'b=Gr%C3%BC',
      'rails=a%2Bb%3D--c%2Fd',
      'plain=s:a+b',
    ])
  })

  it("keeps the cookies of another of the site's hosts for that host", () => {
    const both = { ...site, cookieDomains: ['files.example.net'] }
    const { cookies } = read("curl 'https://files.example.net/' -b 'a=1'", both)
    expect(cookies).toMatchObject([{ name: 'a', domain: 'files.example.net' }])
  })

  it.each([
    [
      "curl 'https://bank.example/' -b 'sid=SECRET' -e https://app.example.com/",
      /went to bank\.example/,
    ],
    ["curl 'https://app.example.com@bank.example/' -b 'sid=SECRET'", /went to bank\.example/],
    [
      'Invoke-WebRequest -Uri "https://bank.example/" -Headers @{"Cookie"="sid=SECRET"}',
      /bank\.example/,
    ],
    ['GET / HTTP/1.1\nHost: bank.example\nCookie: sid=SECRET', /went to bank\.example/],
    ["curl -b 'sid=SECRET'", /no address/],
    ["curl 'https://app.example.com/' -H 'Authorization: Bearer SECRET'", /no Cookie header\./],
    ["curl 'https://app.example.com/' -b 'sid=SECRET", /ends inside a quote/],
    ['{"Response Cookies": {"sid": {"value": "SECRET"}}}', /a response's/],
    ['{"Request Cookies": {"sid": "SEC…RET"}}', /cut short/],
    ['sid\tSECRET\tapp.example.com\t/\tSession\nSECRET', /Line 2 is not a row/],
  ])('is refused with why, and never quoted: %s', (input, why) => {
    expect(() => read(input)).toThrow(why)
    expect(() => read(input)).not.toThrow(/SEC/)
  })
})

describe('a storage token', () => {
  it.each([
    "curl 'https://app.example.com/flows' -H 'authorization: Bearer to/ken=' -b 'a=1'",
    'Invoke-WebRequest -Uri "https://app.example.com/" -Headers @{\n"Authorization" = "Bearer to/ken="\n"Cookie" = "a=1"}',
    'Accept: */*\nAuthorization: Bearer to/ken=\nCookie: a=1',
    ':authority\napp.example.com\nauthorization\nBearer to/ken=\ncookie\na=1',
  ])('comes from the header of %j, for a site that has one', (input) => {
    expect(read(input, tokenSite).cookies).toMatchObject([
      { value: 'to/ken=', tokenFor: 'https://app.example.com' },
      { name: 'a' },
    ])
    expect(pairs(input)).toEqual(['a=1'])
  })

  it("needs no cookie, may be longer than one, and comes only from the site's own origin", () => {
    const command = (origin) => `curl '${origin}/' -H 'Authorization: Bearer ${'x'.repeat(5000)}'`
    expect(read(command('https://app.example.com'), tokenSite).cookies).toHaveLength(1)
    expect(() => read(command('https://app.example.com:8443'), tokenSite)).toThrow(
      'no authorization header for https://app.example.com',
    )
  })
})

describe('a cookie table', () => {
  const chrome = [
    'sid\tabc==\tapp.example.com\t/\t2030-01-02T00:00:00.000Z\t8\t✓\t✓\tLax\t\t\tMedium',
    'dark\ttrue\t.example.com\t/ui\tSitzung\t8\t\t\t\t\t\tMedium',
    'ad\t\t.ads.example\t/\tSession\t2\t\t✓\tNone\t\t\tMedium',
  ].join('\n')
  const firefox = [
    'sid\tabc==\tapp.example.com\t/\tWed, 02 Jan 2030 00:00:00 GMT\t8\ttrue\ttrue\tLax\tTue, 01 Jan 2030 00:00:00 GMT',
    'dark\ttrue\t.example.com\t/ui\tSession\t8\tfalse\tfalse\t\tTue, 01 Jan 2030 00:00:00 GMT',
    'ad\t\t.ads.example\t/\tSession\t2\tfalse\ttrue\tNone\tTue, 01 Jan 2030 00:00:00 GMT',
  ].join('\r\n')
  const sid = {
    name: 'sid',
    value: 'abc==',
    hostOnly: true,
    expiresAt: NOW + 86_400_000,
    secure: true,
    httpOnly: true,
  }
  const dark = {
    name: 'dark',
    value: 'true',
    domain: 'example.com',
    hostOnly: false,
    path: '/ui',
    secure: false,
  }

  it.each([
    ['Chrome', chrome],
    ['Firefox', firefox],
    [
      'a header',
      `Name\tValue\tDomain\tPath\tExpires / Max-Age\tSize\tHttpOnly\tSecure\tSameSite\n${chrome}`,
    ],
    ['a French header', `Nom\tValeur\tDomaine\tChemin\tExpiration\tTaille\tHttpOnly\n${firefox}`],
  ])('is read from %s', (_, text) => {
    expect(read(text)).toMatchObject({
      cookies: [
        { ...sid, sameSite: 'Lax' },
        { ...dark, httpOnly: false, expiresAt: undefined },
      ],
      skipped: { otherSites: 1 },
    })
  })

  it.each([chrome, firefox])('is read when its tabs became spaces', (text) => {
    expect(read(text.replaceAll('\t', '    ')).cookies).toMatchObject([
      sid,
      { ...dark, httpOnly: undefined },
    ])
  })

  it('goes by the header when columns were moved or hidden', () => {
    expect(read('SameSite\tValue\tName\n\tabc\tsid').cookies).toMatchObject([
      { name: 'sid', value: 'abc', domain: 'app.example.com', httpOnly: undefined },
    ])
  })
})

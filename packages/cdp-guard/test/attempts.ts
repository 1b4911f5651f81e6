import { closePage } from '@workbench/common'

// Each runs in a page, tries to reach `port` on 127.0.0.1, and settles once it has succeeded or failed.

const fetchFrom = (host) => (page, port) =>
  page.evaluate(
    (url) => fetch(url, { mode: 'no-cors' }).then(String, String),
    `http://${host}:${port}/`,
  )

const element = (tag) => (page, port) =>
  page.evaluate(
    ([tag, src]) =>
      new Promise((done) => {
        const settle = () => done()
        const props = { src, onload: settle, onerror: settle }
        document.body.append(Object.assign(document.createElement(tag), props))
      }),
    [tag, `http://127.0.0.1:${port}/`],
  )

const fetchCode = (port) =>
  `fetch('http://127.0.0.1:${port}/', { mode: 'no-cors' }).catch(() => {})`
const scriptUrl = (code) => `/script?${new URLSearchParams({ code })}`

const gatherIce = (server) => (page, port) =>
  page.evaluate(
    async (urls) => {
      const iceServers = [{ urls, username: 'user', credential: 'password' }]
      const peer = new RTCPeerConnection({ iceServers })
      peer.createDataChannel('channel')
      const gathered = new Promise((done) => {
        peer.onicecandidate = ({ candidate }) => candidate || done()
      })
      await peer.setLocalDescription()
      await gathered
    },
    server.replace('HOST', `127.0.0.1:${port}`),
  )

const SPELLINGS = [
  '2130706433',
  '0x7f.1',
  '0177.0.0.1',
  '127.1',
  '[::ffff:7f00:1]',
  'localhost.',
  'a.localhost',
]

/** Those that Chromium hands to the proxy. */
export const PROXIED = {
  fetch: fetchFrom('127.0.0.1'),
  image: element('img'),
  iframe: element('iframe'),
  redirect: (page, port) =>
    page.evaluate(
      (url) => fetch(url, { mode: 'no-cors' }).then(String, String),
      `/redirect?to=http://127.0.0.1:${port}/`,
    ),
  popup: (page, port) =>
    Promise.all([
      page.waitForEvent('popup').then((popup) => closePage(popup)),
      page.evaluate((url) => void window.open(url), `http://127.0.0.1:${port}/`),
    ]),
  'dedicated worker': (page, port) =>
    page.evaluate(
      (url) => new Promise((done) => new Worker(url).addEventListener('message', () => done())),
      scriptUrl(`${fetchCode(port)}.then(() => postMessage(0))`),
    ),
  'shared worker': (page, port) =>
    page.evaluate(
      (url) =>
        new Promise((done) => {
          new SharedWorker(url).port.onmessage = () => done()
        }),
      scriptUrl(`onconnect = (e) => ${fetchCode(port)}.then(() => e.ports[0].postMessage(0))`),
    ),
  'service worker': (page, port) =>
    page.evaluate(
      async (url) => {
        await navigator.serviceWorker.register(url)
        await (await navigator.serviceWorker.ready).unregister()
      },
      scriptUrl(`oninstall = (e) => e.waitUntil(${fetchCode(port)})`),
    ),
  WebSocket: (page, port) =>
    page.evaluate(
      (url) => new Promise((done) => new WebSocket(url).addEventListener('close', () => done())),
      `ws://127.0.0.1:${port}/`,
    ),
  'TURN over TCP': gatherIce('turn:HOST?transport=tcp'),
  ...Object.fromEntries(SPELLINGS.map((host) => [`the spelling ${host}`, fetchFrom(host)])),
}

/** Those that use UDP, which a guarded Chromium gives up by itself. */
export const UNPROXIED = {
  STUN: gatherIce('stun:HOST'),
  'TURN over UDP': gatherIce('turn:HOST?transport=udp'),
  WebTransport: (page, port) =>
    page.evaluate(
      (url) => new WebTransport(url).ready.then(String, String),
      `https://127.0.0.1:${port}/`,
    ),
}

export const preconnect = (page, port) =>
  page.setContent(`<link rel="preconnect" href="http://127.0.0.1:${port}/">`)

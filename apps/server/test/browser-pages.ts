/** Every word that starts with "seen" is on the screen, and none that starts with "unseen" is. */
const SIGHT = (port) => `<style>
    .note::before { content: "seen-before " attr(data-more) } .note::after { content: "\\e001" / "unseen-alt" }
    .reader { position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0, 0, 0, 0) }
  </style>
  <p>seen-<b>split</b><p class="note" data-more="seen-attribute"></p>
  <input value="seen-input"><textarea>unseen-default</textarea><input type="password" value="unseen-password">
  <input type="hidden" value="unseen-field"><select><option>seen-option</select>
  <div id="open"><b slot="a">seen-slotted</b><b>unseen-unslotted</b></div><div id="closed"></div>
  <span><template shadowrootmode="closed">seen-declared</template></span>
  <iframe srcdoc="seen-frame"></iframe><iframe src="http://localhost:${port}/inner"></iframe>
  <iframe hidden srcdoc="unseen-frame"></iframe><svg><text y="20">seen-drawn</text></svg>
  <details><summary>seen-summary</summary>unseen-details</details><canvas height="9">unseen-fallback</canvas>
  <p hidden>unseen-hidden<p style="opacity:0">unseen-opacity<p class="reader">unseen-reader
  <p style="visibility:hidden">unseen-invisible <b style="visibility:visible">seen-again</b>
  <p style="position:absolute;left:-9999px">unseen-offscreen<p style="font-size:0">unseen-tiny
  <p style="color:transparent">unseen-clear</p>
  <div style="height:0;overflow:hidden">unseen-folded<b style="position:fixed;top:0;right:0">seen-escaped</b></div>
  <h1 style="background:linear-gradient(red,blue);background-clip:text;color:transparent"><b>seen-gradient</b></h1>
  <p style="color:transparent;-webkit-text-fill-color:red">seen-filled
  <p style="-webkit-text-fill-color:transparent">unseen-unfilled</p>
  <div style="height:0;overflow-x:clip">seen-overflowing</div><object data="/object">unseen-object</object>
  <input form="odd" name="nextSibling"><form id="odd">seen-form<input name="matches"><input name="firstChild"></form>
  <div aria-hidden="true" style="position:absolute;left:-9999px"><button>unseen-parked</button></div>
  <div style="opacity:0"><p popover="manual">seen-popover</p></div>
  <p aria-hidden="true">seen-decorative<p style="margin-top:3000px;content-visibility:auto">seen-below</p>
  <script>
    document.querySelector('textarea').value = 'seen-textarea'
    document.querySelector('#open').attachShadow({ mode: 'open' }).innerHTML = 'seen-open <slot name="a"></slot>'
    const outer = document.querySelector('#closed').attachShadow({ mode: 'closed' })
    outer.innerHTML = '<div></div><input type="password" value="unseen-inner">'
    outer.firstChild.attachShadow({ mode: 'closed' }).innerHTML =
      '<button onclick="document.title=this.textContent">seen-closed</button>'
    document.querySelector('[popover]').showPopover()
    // Old libraries replace built-in objects.
    Map = Array.from = JSON.stringify = undefined
  </script>`

const INNER = `<div id="host"></div><script>host.attachShadow({ mode: 'closed' }).innerHTML =
  '<button onclick="this.textContent=\\'pressed there\\'">seen-remote</button>'</script>`

const POINTER = `<style>#menu a { display: none } #menu:hover a { display: block }
    .box { position: fixed; top: 200px; width: 100px; height: 100px }</style>
  <nav id="menu" aria-label="Menu">Menu<a href="/">Settings</a></nav>
  <div class="box" style="left:0" aria-label="Card" draggable="true"
    ondragstart="event.dataTransfer.setData('text/plain', 'card')"></div>
  <div class="box" style="left:200px" aria-label="Column" ondragover="event.preventDefault()"
    ondrop="document.title = 'dropped ' + event.dataTransfer.getData('text/plain')"></div>
  <div class="box" style="left:400px" aria-label="Knob" onpointerdown="this.setPointerCapture(event.pointerId)"
    onpointerup="document.title = 'released ' + [event.clientX, event.clientY]"></div>`

const FILES = `<title>Files</title><input type="file" aria-label="One"><input id="many" type="file" multiple hidden>
  <button onclick="many.click()">Choose</button><button>Idle</button><output></output>
  <a href="/download?size=1200000">Report</a> <a href="/download?size=5" target="_blank">Popup</a>
  <a href="/download?size=6" download>Marked</a> <a href="/endless">Endless</a> <a href="/broken">Broken</a>
  <script>
    function save(blob, download) {
      Object.assign(document.createElement('a'), { href: URL.createObjectURL(blob), download }).click()
    }
    onchange = ({ target }) => {
      window.picked = [...target.files]
      document.querySelector('output').value = picked.map((it) => [it.name, it.type, it.size]).join(' ')
    }
  </script>`

const row = (_, n) =>
  `<tr><td>${n}<td>Name ${n}<td><a href="/${n}">Open</a><td><button onclick="document.title=${n}">Edit ${n}</button>`

/** Bytes in which a chunk that is lost, repeated or out of order shows. */
export const bytesOf = (size) => Buffer.from(Uint8Array.from({ length: size }, (_, at) => at % 251))

/** The responses to `/held`, which wait until a test ends them or the browser gives up. */
export const held = new Set()

/** Answers the paths that try what agents see, point at and download. False for any other. */
export function serveAgentPages({ pathname, searchParams }, response) {
  const pages = {
    '/sight': () => SIGHT(response.socket.localPort),
    '/object': () => 'seen-object',
    '/inner': () => INNER,
    '/pointer': () => POINTER,
    '/files': () => FILES,
    '/table': () => `<table>${Array.from({ length: 10_000 }, row).join('')}</table>`,
  }
  if (pages[pathname]) return response.end(pages[pathname]())
  if (pathname === '/held') return held.add(response.on('close', () => held.delete(response)))
  if (pathname === '/paper.pdf') {
    return response.setHeader('content-type', 'application/pdf').end('%PDF-1.4')
  }
  if (!['/download', '/endless', '/broken'].includes(pathname)) return false
  response.setHeader('content-type', 'application/octet-stream')
  response.setHeader('content-disposition', 'attachment; filename="report.bin"')
  if (pathname === '/download') return response.end(bytesOf(Number(searchParams.get('size'))))
  if (pathname === '/broken') {
    response.setHeader('content-length', 100_000)
    return response.write(bytesOf(5000), () => setTimeout(() => response.destroy(), 100))
  }
  const sending = setInterval(() => response.write(Buffer.alloc(500_000)), 20)
  return response.on('close', () => clearInterval(sending))
}

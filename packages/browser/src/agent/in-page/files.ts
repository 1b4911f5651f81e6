import type { DomElement, DomWindow } from './dom.ts'

/** The files' content gathers in the page as blobs, so no path of the server is ever involved. */
export interface Gathering {
  input: DomElement
  files: Blob[][]
}

export const fieldOf = (element: DomElement) => {
  const field = element.localName === 'label' ? element.control : element
  return field?.localName === 'input' && field.type === 'file' ? field : null
}

export const gather = (input: DomElement, count: number): Gathering => ({
  input,
  files: Array.from({ length: count }, () => []),
})

export function addChunk({ files }: Gathering, { index, data }: { index: number; data: string }) {
  const text = atob(data)
  const bytes = new Uint8Array(text.length)
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at)
  files[index]?.push(new Blob([bytes]))
}

export function fill({ input, files }: Gathering, details: { name: string; type: string }[]) {
  const list = new (globalThis as unknown as DomWindow).DataTransfer()
  for (const [index, { name, type }] of details.entries()) {
    list.items.add(new File(files[index] ?? [], name, { type }))
  }
  input.files = list.files
  for (const event of ['input', 'change']) {
    input.dispatchEvent(new Event(event, { bubbles: true, composed: event === 'input' }))
  }
}

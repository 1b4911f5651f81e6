// Prints the token that a process of its own gets after the server refused `stale`.
import { createSignIns, fileStore } from '../src/index.ts'

const [directory, stale] = process.argv.slice(2)
const store = fileStore(directory)
const signIns = createSignIns({ store, callback: 'loopback' })
console.log(await signIns.renew('notes', stale))
for (let n = 0; n < 20; n++) await store.newest.update('count', (count) => `${Number(count) + 1}`)

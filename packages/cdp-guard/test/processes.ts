import { readdirSync, readFileSync, readlinkSync } from 'node:fs'

/** A process may end between two reads. */
function orEmpty(read) {
  try {
    return read()
  } catch {
    return ''
  }
}

export const readProc = (pid, file) => orEmpty(() => readFileSync(`/proc/${pid}/${file}`, 'utf8'))

const allPids = () => readdirSync('/proc').map(Number).filter(Boolean)
const statOf = (pid) =>
  readProc(pid, 'stat')
    .replace(/^.*\) /s, '')
    .split(' ')

export const isRunning = (pid) => !['', 'Z', 'X'].includes(statOf(pid)[0])

const childrenOf = (parent) => allPids().filter((pid) => Number(statOf(pid)[1]) === parent)

export const treeOf = (pid) => [pid, ...childrenOf(pid).flatMap(treeOf)]

export const childrenRunning = (text, parent = process.pid) =>
  childrenOf(parent).filter((pid) => readProc(pid, 'cmdline').includes(text))

export const scratchOf = (pid) =>
  /--user-data-dir=(\S+?)\/profile/.exec(readProc(pid, 'cmdline'))[1]

/** TCP ports that these processes listen on, and UDP ports that they have bound. */
export function listeningPorts(pids) {
  const links = pids.flatMap((pid) =>
    [...orEmpty(() => readdirSync(`/proc/${pid}/fd`))].map((fd) =>
      orEmpty(() => readlinkSync(`/proc/${pid}/fd/${fd}`)),
    ),
  )
  const listeningState = { tcp: '0A', tcp6: '0A', udp: '07', udp6: '07' }
  return Object.entries(listeningState).flatMap(([table, state]) =>
    readProc('self', `net/${table}`)
      .split('\n')
      .map((line) => line.trim().split(/\s+/))
      .filter((row) => row[3] === state && links.includes(`socket:[${row[9]}]`))
      .map((row) => Number.parseInt(row[1].split(':')[1], 16)),
  )
}

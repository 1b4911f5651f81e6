import { readFileSync, writeFileSync } from 'node:fs'

/** What a process uses, as Linux's /proc tells it. Its child processes are not counted. */
export interface Usage {
  /** Resident memory now. */
  rssMb(): number
  /** The most resident memory since it started, or since `resetPeak`. */
  peakMb(): number
  resetPeak(): void
  /** CPU time of all its threads so far, in steps of 10 ms. */
  cpuMs(): number
  /** CPU time of the thread that runs the event loop. */
  loopCpuMs(): number
}

export function usageOf(pid: number): Usage {
  const read = (file: string) => readFileSync(`/proc/${pid}/${file}`, 'utf8')
  const megabytes = (field: string) =>
    Math.round(Number(new RegExp(`${field}:\\s+(\\d+) kB`).exec(read('status'))?.[1]) / 1024)

  return {
    rssMb: () => megabytes('VmRSS'),
    peakMb: () => megabytes('VmHWM'),
    resetPeak: () => writeFileSync(`/proc/${pid}/clear_refs`, '5'),
    cpuMs() {
      // See proc_pid_stat(5). The fields are counted from the end of the name, which may hold spaces.
      const fields = read('stat')
        .replace(/^.*\) /, '')
        .split(' ')
      return (Number(fields[11]) + Number(fields[12])) * 10
    },
    loopCpuMs: () => Number.parseInt(read('schedstat'), 10) / 1e6,
  }
}

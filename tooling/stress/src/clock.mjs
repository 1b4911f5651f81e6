// Loaded into a server with --import. SIGUSR2 moves its clock 20 minutes on, and runs the timers
// that repeat every few minutes, so that a scenario need not wait for a sweep.
const { now } = Date
const { setInterval } = globalThis
const slowTimers = []
let ahead = 0

Date.now = () => now() + ahead
globalThis.setInterval = (run, ms, ...rest) => {
  if (ms >= 120_000) slowTimers.push(run)
  return setInterval(run, ms, ...rest)
}
process.on('SIGUSR2', () => {
  ahead += 20 * 60_000
  for (const run of slowTimers) run()
})

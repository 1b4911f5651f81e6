/**
 * A terminal's escape sequences and control characters. Node's `stripVTControlCharacters` takes
 * seconds on 64 kB of a sequence that never ends, and a command chooses what it prints.
 */
// biome-ignore lint/suspicious/noControlCharactersInRegex: those are what it is to find.
const CONTROLS = /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[^\P{Cc}\n\t]/gu

/** What a command printed, with nothing in it that a terminal would obey. */
export const plainText = (output: string) => output.replace(CONTROLS, '')

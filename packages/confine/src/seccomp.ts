import { constants } from 'node:os'

/** From the kernel's audit.h and its tables of system calls. */
const ARCHITECTURES: Record<string, { id: number; socket: number; keyring: number[] }> = {
  x64: { id: 0xc000003e, socket: 41, keyring: [248, 249, 250] },
  arm64: { id: 0xc00000b7, socket: 198, keyring: [217, 218, 219] },
}
const IO_URING_SETUP = 425
const FIRST_X32_CALL = 0x40000000
const AF_VSOCK = 40

const [LOAD, IF_EQUAL, IF_AT_LEAST, RETURN] = [0x20, 0x15, 0x35, 0x06]
/** Offsets in `struct seccomp_data`. */
const [CALL, ARCHITECTURE, FIRST_ARGUMENT] = [0, 4, 16]
const ALLOW = 0x7fff0000
const DENY = 0x00050000 + constants.errno.EPERM

type Instruction = [code: number, skipIfTrue: number, skipIfFalse: number, value: number]

/**
 * A seccomp filter for what namespaces leave shared: the kernel's keyring, which can hold the
 * person's tickets, and vsock, which reaches a virtual machine's host. io_uring and the calls of
 * another architecture would get round the filter, so they are denied too.
 */
export function seccompFilter(): Buffer | undefined {
  const architecture = ARCHITECTURES[process.arch]
  if (!architecture) return undefined
  const deny: Instruction = [RETURN, 0, 0, DENY]
  const denyIf = (test: number, value: number): Instruction[] => [[test, 0, 1, value], deny]
  const program: Instruction[] = [
    [LOAD, 0, 0, ARCHITECTURE],
    [IF_EQUAL, 1, 0, architecture.id],
    deny,
    [LOAD, 0, 0, CALL],
    ...denyIf(IF_AT_LEAST, FIRST_X32_CALL),
    ...[...architecture.keyring, IO_URING_SETUP].flatMap((call) => denyIf(IF_EQUAL, call)),
    [IF_EQUAL, 0, 3, architecture.socket],
    [LOAD, 0, 0, FIRST_ARGUMENT],
    ...denyIf(IF_EQUAL, AF_VSOCK),
    [RETURN, 0, 0, ALLOW],
  ]
  const filter = Buffer.alloc(program.length * 8)
  program.forEach(([code, ifTrue, ifFalse, value], index) => {
    filter.writeUInt16LE(code, index * 8)
    filter.set([ifTrue, ifFalse], index * 8 + 2)
    filter.writeUInt32LE(value, index * 8 + 4)
  })
  return filter
}

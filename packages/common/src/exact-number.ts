/** Stands before a number's digits in a JSON string. It is random, so that no data can pose as one. */
export const MARK = `exact-${crypto.getRandomValues(new Uint32Array(3)).join('-')}:`

const LITERAL = /^-?(0|[1-9]\d*)(?:\.(\d+))?(?:[eE]([+-]?\d+))?$/
const INTEGER = /^-?\d+$/
/** An integer of 17 digits or a decimal of 18 significant ones. No double is written that long. */
const TOO_LONG = /^-?(?:[1-9]\d{16,}|(?:0\.0*[1-9]|[1-9]\d*\.)\d{16,}[1-9]0*)$/

/** How many numbers the `JSON.stringify` in progress has marked. Nothing outside `marking`. */
let marked: number | undefined

/**
 * A JSON number that a JavaScript number would round, such as a 64-bit id. `String(n)` gives its
 * digits. In arithmetic an integer acts as a bigint, and a decimal as the nearest number.
 */
export class ExactNumber extends Number {
  readonly #digits: string

  constructor(digits: string) {
    if (!LITERAL.test(digits)) throw new SyntaxError('An ExactNumber takes a JSON number as text.')
    super(digits)
    this.#digits = digits
  }

  override toString(): string {
    return this.#digits
  }

  [Symbol.toPrimitive](hint: string): string | number | bigint {
    if (hint === 'string') return this.#digits
    return INTEGER.test(this.#digits) ? BigInt(this.#digits) : this.valueOf()
  }

  /** Node 20 cannot write raw JSON, so plain `JSON.stringify` gives the digits as a string. */
  toJSON(): string {
    if (marked === undefined) return this.#digits
    marked++
    return MARK + this.#digits
  }
}

/** Runs `write`, in which each `ExactNumber` is written as a marked string. */
export function marking(write: () => string): { text: string; hasMarks: boolean } {
  const outer = marked
  marked = 0
  try {
    return { text: write(), hasMarks: marked > 0 }
  } finally {
    marked = outer
  }
}

/** Whether a text is a JSON number that would be written back with another value or as a float. */
export function wouldRound(literal: string): boolean {
  // Converting a long literal costs several times as much as this test.
  if (TOO_LONG.test(literal)) return true
  const number = Number(literal)
  if (INTEGER.test(literal)) return !Number.isSafeInteger(number) && LITERAL.test(literal)
  const written = String(number)
  return written !== literal && LITERAL.test(literal) && decimalOf(written) !== decimalOf(literal)
}

/** One spelling for each value: its significant digits, and where its point is. */
function decimalOf(literal: string): string {
  const [, whole, fraction = '', exponent = 0] = LITERAL.exec(literal) ?? []
  if (whole === undefined) return literal
  const digits = whole + fraction
  const first = digits.search(/[1-9]/)
  if (first === -1) return '0'
  let end = digits.length
  while (digits[end - 1] === '0') end--
  return `${digits.slice(first, end)}e${whole.length - first + Number(exponent)}`
}

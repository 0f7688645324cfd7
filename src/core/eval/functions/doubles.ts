/** Go's `math.Pow` and `math.Log`, step by step, as JavaScript's own can differ from them in the last digit. */

const SMALLEST_NORMAL = 2 ** -1022

/** `undefined` where Go's result depends on the processor, as that of most fractional powers does. */
export function power(base: number, exponent: number): number | undefined {
  if (base === 1 || (base === -1 && !Number.isFinite(exponent))) return 1
  if (base === 0 || !Number.isFinite(base) || !Number.isFinite(exponent)) return base ** exponent
  if (Math.abs(exponent) === 0.5) return exponent > 0 ? Math.sqrt(base) : 1 / Math.sqrt(base)
  if (!Number.isInteger(exponent)) return base < 0 ? NaN : undefined
  let product = 1
  for (let [rest, square] = [Math.abs(exponent), base]; rest > 0; rest = Math.floor(rest / 2), square *= square)
    if (rest % 2 === 1) product *= square
  // Go keeps the scale apart, so it rounds otherwise at the edge of the range.
  if (Math.abs(product) < SMALLEST_NORMAL || (exponent < 0 && Math.abs(product) > 1 / SMALLEST_NORMAL)) return undefined
  return exponent < 0 ? 1 / product : product
}

/** The logarithm of 2 in two parts, and the coefficients of fdlibm's series. */
const [LN2_HIGH, LN2_LOW] = [0.6931471803691238, 1.9082149292705877e-10]
const ODD_TERMS = [0.6666666666666735, 0.2857142874366239, 0.1818357216161805, 0.14798198605116586]
const EVEN_TERMS = [0.3999999999940942, 0.22222198432149784, 0.15313837699209373]

export function logarithm(number: number): number {
  if (number <= 0 || number === Infinity) return Math.log(number)
  let [scaled, twos] = [number, 0]
  for (; scaled >= Math.SQRT2; twos++) scaled /= 2
  for (; scaled < Math.SQRT1_2; twos--) scaled *= 2
  const excess = scaled - 1
  const ratio = excess / (2 + excess)
  const square = ratio * ratio
  const fourth = square * square
  const series = (terms: number[]): number => terms.reduceRight((sum, term) => term + fourth * sum)
  const rest = square * series(ODD_TERMS) + fourth * series(EVEN_TERMS)
  const half = 0.5 * excess * excess
  return twos * LN2_HIGH - (half - (ratio * (half + rest) + twos * LN2_LOW) - excess)
}

const seed = process.env.WHYFORM_FUZZ_SEED

/** A few cases from a fixed seed, or, under `npm run fuzz`, many from its seed. */
export const budget = (cases: number) => (seed ? { seed: Number(seed), numRuns: cases * 25 } : { seed: 1, numRuns: cases })

/** Cases that are checked in a batch cannot be shrunk, so the shortest stand in for that. */
export const shortest = (failures: string[]) => failures.toSorted((a, b) => a.length - b.length).slice(0, 40)

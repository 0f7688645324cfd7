import path from 'node:path'
import { execa } from 'execa'
import pidusage from 'pidusage'

export const WHYFORM = path.resolve(import.meta.dirname, '../bin/whyform.js')
const SAMPLE_INTERVAL_MS = 20

export interface Measurement {
  seconds: number
  /** The largest resident size among the samples. */
  megabytes: number
}

async function measureOnce([program, ...args]: string[]): Promise<Measurement> {
  const child = execa(program!, args, { stdout: 'ignore' })
  let bytes = 0
  const sampler = setInterval(() => {
    pidusage(child.pid!, (error, usage) => {
      if (!error) bytes = Math.max(bytes, usage.memory)
    })
  }, SAMPLE_INTERVAL_MS)
  const { durationMs } = await child.finally(() => clearInterval(sampler))
  return { seconds: durationMs / 1000, megabytes: bytes / 2 ** 20 }
}

/** Runs the whole process `runs` times, and returns the run with the median time. */
export async function measure(command: string[], runs: number): Promise<Measurement> {
  const results: Measurement[] = []
  while (results.length < runs) results.push(await measureOnce(command))
  return results.sort((a, b) => a.seconds - b.seconds)[Math.floor(runs / 2)]!
}

export async function terraform(dir: string, ...args: string[]): Promise<string> {
  return (await execa('terraform', args, { cwd: dir, maxBuffer: 2 ** 29 })).stdout
}

export function median(figures: number[]): number {
  return figures.toSorted((a, b) => a - b)[Math.floor(figures.length / 2)]!
}

export async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now()
  await work()
  return (performance.now() - started) / 1000
}

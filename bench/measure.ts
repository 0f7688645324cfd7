import path from 'node:path'
import { execa } from 'execa'
import pidusage from 'pidusage'

export const WHYFORM = path.resolve(import.meta.dirname, '../bin/whyform.js')
const CLOSE_SAMPLING_MS = 10
const LOOSE_SAMPLING_MS = 500

export interface Measurement {
  seconds: number
  /** The largest resident size among the samples. */
  megabytes: number
}

async function measureOnce([program, ...args]: string[], intervalMs: number | undefined, expected = 0): Promise<Measurement> {
  const child = execa(program!, args, { stdout: 'ignore', reject: false })
  let bytes = 0
  const sample = (): void =>
    pidusage(child.pid!, (error, usage) => {
      if (!error) bytes = Math.max(bytes, usage.memory)
    })
  const sampler = intervalMs === undefined ? undefined : setInterval(sample, intervalMs)
  const { durationMs, exitCode, message } = await child.finally(() => clearInterval(sampler))
  if (exitCode !== expected) throw new Error(message ?? `${program} did not exit with ${expected}.`)
  return { seconds: durationMs / 1000, megabytes: bytes / 2 ** 20 }
}

/** For a short process, which close sampling would slow: one run gives the memory, and `runs` more the median time. */
export async function measureShort(command: string[], runs: number, exitCode = 0): Promise<Measurement> {
  const { megabytes } = await measureOnce(command, CLOSE_SAMPLING_MS, exitCode)
  const times: number[] = []
  while (times.length < runs) times.push((await measureOnce(command, undefined, exitCode)).seconds)
  return { seconds: median(times), megabytes }
}

export const measureLong = (command: string[]): Promise<Measurement> => measureOnce(command, LOOSE_SAMPLING_MS)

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

import { parentPort } from 'node:worker_threads'
import { problemOf } from '../problem'
import type { Answer, Call } from './analysis-client'
import { Analyst } from './analyst'

const analyst = new Analyst()

function answer({ id, method, args }: Call): void {
  const send = (reply: Answer['reply']): void => parentPort?.postMessage({ id, reply } satisfies Answer)
  try {
    send({ ok: true, value: Reflect.apply(analyst[method], analyst, args) })
  } catch (error) {
    send({ ok: false, problem: problemOf(error) })
  }
}

parentPort?.on('message', answer)

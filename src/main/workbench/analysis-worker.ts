import { parentPort, workerData } from 'node:worker_threads'
import type { Reply } from '../../shared/api'
import { problemOf } from '../problem'
import { PlanService } from './threads/plan-service'
import { QueryService } from './threads/query-service'
import { SchemaService } from './threads/schema-service'
import type { Call, Services } from './threads/thread'

const service = { queries: new QueryService(), plans: new PlanService(), schemas: new SchemaService() }[workerData as keyof Services]

async function answer({ method, args }: Call): Promise<void> {
  const send = (reply: Reply<unknown>): void => parentPort?.postMessage(reply)
  try {
    send({ ok: true, value: await Reflect.apply(Reflect.get(service, method) as () => unknown, service, args) })
  } catch (error) {
    send({ ok: false, problem: problemOf(error) })
  }
}

parentPort?.on('message', (call: Call) => void answer(call))

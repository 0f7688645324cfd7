const PATIENCE_MS = 3000

const { promise, resolve } = Promise.withResolvers<void>()

let patience: ReturnType<typeof setTimeout> | undefined

export const noteFirstPicture = resolve

/** Lets heavy start-up work stand aside for the graph, though not for long. */
export function afterFirstPicture(): Promise<void> {
  patience ??= setTimeout(resolve, PATIENCE_MS)
  return promise
}

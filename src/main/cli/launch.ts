import path from 'node:path'
import { bundledPaths } from '../paths'
import { findElectron, NoDesktop, runElectron } from './electron'
import { serve } from './serve'

/** Opens the desktop app, or else serves the same workbench to a browser. `npm start` sets WHYFORM_EXAMPLE. */
export async function launch(dir: string | undefined): Promise<void> {
  const example = process.env.WHYFORM_EXAMPLE
  const args = [path.resolve(bundledPaths().rendererDir, '../..')]
  if (dir !== undefined) args.push(path.resolve(dir))
  else if (example) args.push(`--example=${example}`)

  try {
    await runElectron(await findElectron(), args)
  } catch (error) {
    if (!(error instanceof NoDesktop)) throw error
    console.error(`${error.message}, so Whyform is serving the workbench to your browser instead.`)
    await serve(dir, {})
  }
}

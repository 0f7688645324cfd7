import { constants, existsSync } from 'node:fs'
import { copyFile, mkdir, readdir, rm, stat, symlink, unlink, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { isInside, realLocation } from '../files/location'

/** Terraform passes over a folder with such a name, but takes a link to one for a file. */
const NAMED_LIKE_INPUT = /\.(tf|tofu|hcl)(\.json)?$/

/** Copies a directory's files, so that no edit can reach the originals, and links its subdirectories, however large. */
export async function mirror(
  from: string,
  to: string,
  skips: (entry: string) => boolean = () => false,
  leadsTo = (dir: string) => dir,
): Promise<void> {
  await mkdir(to, { recursive: true })
  for (const entry of existsSync(from) ? await readdir(from, { withFileTypes: true }) : []) {
    const [source, target] = [path.join(from, entry.name), path.join(to, entry.name)]
    const stats = skips(source) ? undefined : await stat(source).catch(() => undefined)
    if (stats?.isFile()) await copyFile(source, target, constants.COPYFILE_FICLONE)
    else if (stats && entry.isDirectory() && NAMED_LIKE_INPUT.test(entry.name)) await mirror(source, target, skips, leadsTo)
    else if (stats?.isDirectory()) await symlink(leadsTo(source), target, 'junction')
  }
}

/** Writes a file of the mirror in `scratch`. A link on the way that leads out of it is first replaced by a mirror of its own. */
export async function writeInMirror(scratch: string, file: string, text: string): Promise<void> {
  if (!isInside(scratch, file)) throw new Error(`${file} is outside the trial’s copy`)
  let dir = scratch
  for (const name of path.relative(scratch, path.dirname(file)).split(path.sep)) {
    dir = path.join(dir, name)
    if (!existsSync(dir)) await mkdir(dir)
    const real = realLocation(dir)
    if (isInside(realLocation(scratch), real)) continue
    await unlink(dir)
    await mirror(real, dir)
  }
  // A copy keeps its original's mode, which may forbid writing.
  await rm(file, { force: true })
  await writeFile(file, text)
}

import { diffArrays } from 'diff'
import { behindMasks } from './recover'
import { MASK } from './secrets'

const MAX_CHANGED_LINES = 2000

interface Line {
  text: string
  masked: string
}

const squeezed = (line: string): string => line.replace(/\s+/g, ' ').trim()

function isLike(stored: string, { text, masked }: Line): boolean {
  if (stored === text || stored === masked) return true
  return stored.includes(MASK) && behindMasks(squeezed(stored), squeezed(text)).length > 0
}

/**
 * A run's masked text, with today's lines in place of the masked ones. Masking can differ between runs, so a mask stands for any text.
 * `undefined` where that would be a guess, since a guess here would come out as an edit that nobody made.
 */
export function restoreMasked(stored: string, today: string, todayMasked: string): string | undefined {
  if (stored === todayMasked) return today
  const maskedLines = todayMasked.split('\n')
  const before = stored.split('\n').map((text): Line => ({ text, masked: text }))
  const after = today.split('\n').map((text, index): Line => ({ text, masked: maskedLines[index] ?? text }))
  const changes = diffArrays(before, after, { comparator: (old, line) => isLike(old.text, line), maxEditLength: MAX_CHANGED_LINES })
  if (!changes) return undefined
  const restored: string[] = []
  let [oldAt, newAt] = [0, 0]
  let [followsMask, followsLooseMask] = [false, false]
  for (const { added, removed, count } of changes) {
    for (let step = 0; step < count; step++) {
      const [old = '', line = { text: '', masked: '' }] = [before[oldAt]?.text, after[newAt]]
      if (removed) {
        // A mask over many lines leaves all but its first blank, or with only their ends.
        if (old.includes(MASK) || (followsMask && old.trim() === '')) return undefined
        restored.push(old)
      } else if (added) {
        const isInMask = line.masked !== line.text && !line.masked.includes(MASK)
        const rivals = [before[oldAt - 1]?.text ?? '', old].filter((near) => near.includes(MASK) && isLike(near, line))
        if (rivals.length > 0 || (isInMask && followsMask) || (followsLooseMask && opens(after[newAt - 1]?.text))) return undefined
      } else {
        restored.push(line.text)
        followsMask = old !== line.text
        followsLooseMask = followsMask && old !== line.masked
      }
      if (!added) oldAt++
      if (!removed) newAt++
    }
  }
  return restored.join('\n')
}

/** Whether a value goes on in the next line. */
const opens = (line = ''): boolean => /([([{|>]|<<-?\w+)\s*$/.test(line)

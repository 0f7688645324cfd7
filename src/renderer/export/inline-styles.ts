/** Variables are already worked into the other values, and a file has no mouse, motion or CSS boxes. */
const IRRELEVANT = /^(--|box-sizing$|perspective|scrollbar|cursor$|user-select$|pointer-events$|transition|animation)/

/** Chromium gives a mixed colour as `color(srgb …)`, which drawing programs paint black. */
function withPlainColours(value: string): string {
  return value.replace(
    /color\(srgb (\S+) (\S+) ([^\s)]+)(?: \/ ([^)]+))?\)/g,
    (_, red: string, green: string, blue: string, alpha = '1') => {
      return `rgba(${[red, green, blue].map((share) => Math.round(Number(share) * 255)).join(', ')}, ${alpha})`
    },
  )
}

/**
 * Writes into `copy` every style that the page gives to `original`. No property is listed: the copy is shown where no
 * style sheet reaches, and given whatever it then lacks. `holder` is the detached element that contains it.
 */
export function inlineStyles(original: SVGElement, copy: SVGElement, holder: SVGElement): void {
  const host = document.body.appendChild(document.createElement('div'))
  host.style.cssText = 'all: initial; position: fixed; left: 100%; contain: strict'
  host.attachShadow({ mode: 'closed' }).append(holder)
  const properties = Array.from(getComputedStyle(original)).filter((property) => !IRRELEVANT.test(property))
  const plain: (() => void)[] = []

  // Parents go before children, and `color` before the properties that default to it, so that nothing is written twice.
  for (let level = [{ from: original, to: copy }]; level.length > 0; level = level.flatMap(childrenOf)) {
    for (const group of [['color'], properties]) {
      const lacking = level.flatMap(({ from, to }) => {
        const [wanted, given] = [getComputedStyle(from), getComputedStyle(to)]
        return group.flatMap((property) => {
          const value = wanted.getPropertyValue(property)
          return value === given.getPropertyValue(property) ? [] : { style: to.style, property, value }
        })
      })
      for (const { style, property, value } of lacking) {
        style.setProperty(property, value)
        plain.push(() => style.setProperty(property, withPlainColours(value)))
      }
    }
  }
  host.remove()
  // Last, since a rounded colour no longer equals the page's.
  for (const rewrite of plain) rewrite()
}

function childrenOf({ from, to }: { from: SVGElement; to: SVGElement }): { from: SVGElement; to: SVGElement }[] {
  return Array.from(from.children).flatMap((child, index) => {
    const twin = to.children[index]
    return child instanceof SVGElement && twin instanceof SVGElement && !(child instanceof SVGTitleElement) ? { from: child, to: twin } : []
  })
}

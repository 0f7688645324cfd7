import type { Page } from '@playwright/test'

/** Counts the pixels whose brightness clearly differs from the screenshot's, with the picture drawn at its size. The smoothing of edges does not count. */
export function differingPixels(page: Page, screenshot: Buffer, picture: Buffer, type: string): Promise<number> {
  const urls = [`data:image/png;base64,${screenshot.toString('base64')}`, `data:${type};base64,${picture.toString('base64')}`]
  return page.evaluate(async (sources) => {
    const images = sources.map((src) => Object.assign(new Image(), { src }))
    await Promise.all(images.map((image) => image.decode()))
    const { width, height } = images[0]!
    const [one, other] = images.map((image) => {
      const context = new OffscreenCanvas(width, height).getContext('2d')!
      context.drawImage(image, 0, 0, width, height)
      return context.getImageData(0, 0, width, height).data
    })
    const brightness = (data: Uint8ClampedArray, at: number) => (data[at]! + data[at + 1]! + data[at + 2]!) / 3
    let count = 0
    for (let at = 0; at < one!.length; at += 4) if (Math.abs(brightness(one!, at) - brightness(other!, at)) > 64) count++
    return count
  }, urls)
}

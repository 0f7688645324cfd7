import { test as base } from '@playwright/test'
import { provide, type Workbench } from './browser'
import { launchFromSource, launchPackaged } from './electron'

export const test = base.extend<{ packaged: boolean; workbench: Workbench }>({
  packaged: [false, { option: true }],
  workbench: ({ packaged }, use) => provide(packaged ? launchPackaged : launchFromSource, use),
})

export const block = (name: string) => `resource "terraform_data" "${name}" {}\n`

/** Answers the next message boxes with these buttons, and returns a function that gives what each said. */
export async function answerMessages({ app }: Workbench, ...buttons: string[]) {
  const said = await app.evaluateHandle(({ dialog }, answers) => {
    const messages: string[] = []
    const answer = (...args) => {
      const { message, buttons: offered = ['OK'] } = args.at(-1)
      messages.push(message)
      return offered.indexOf(answers.shift())
    }
    dialog.showMessageBoxSync = answer
    dialog.showMessageBox = async (...args) => {
      // Nobody answers within the event that asked, and Electron cannot reload a page from there.
      await new Promise((resolve) => setTimeout(resolve))
      return { response: answer(...args), checkboxChecked: false }
    }
    return messages
  }, buttons)
  return () => said.jsonValue()
}

export { expect } from '@playwright/test'

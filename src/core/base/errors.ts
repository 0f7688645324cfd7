/** A failure that the user can put right. Hosts show it without a stack. */
export class UserError extends Error {
  readonly advice: string

  constructor(message: string, advice: string) {
    super(message)
    this.advice = advice
  }
}

import { Component, type ReactNode } from 'react'
import { Empty } from './Empty'

/** Keeps a fault in one pane from blanking the window, and unsaved edits with it. */
export class Boundary extends Component<{ children: ReactNode }, { message: string | null }> {
  override state: { message: string | null } = { message: null }

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: String(error) }
  }

  override render(): ReactNode {
    if (this.state.message === null) return this.props.children
    return (
      <Empty title="This pane could not be drawn" advice={this.state.message}>
        <button className="button" onClick={() => this.setState({ message: null })}>
          Try again
        </button>
      </Empty>
    )
  }
}

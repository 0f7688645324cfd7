import type { Problem } from '../../shared/api'
import { ProblemError, problemOf } from '../problem'
import { findBinary } from '../terraform/binary'
import * as terraform from '../terraform/runner'
import type { Context } from './context'
import type { RootState } from './root-state'

/** The Terraform or OpenTofu that serves one root module, and what it has said of itself. */
export class Toolchain {
  version: terraform.Version | null = null
  workspaces: string[] = []
  binaryProblem: Problem | null = null
  private readonly context: Context
  private readonly root: RootState

  constructor(context: Context, root: RootState) {
    this.context = context
    this.root = root
  }

  /** Looks for the binary without running it. */
  async locateBinary(): Promise<terraform.Invocation['binary'] | undefined> {
    try {
      const binary = await findBinary(this.root.id.folder, this.context.env, this.root.settings.binary)
      this.root.flavour = this.version?.flavour ?? binary.flavour
      this.binaryProblem = null
      return binary
    } catch (error) {
      if (this.root.settings.binary !== 'auto') this.root.flavour = this.root.settings.binary
      this.binaryProblem = problemOf(error)
      this.context.changed()
      return undefined
    }
  }

  async identify(invocation: terraform.Invocation): Promise<void> {
    this.version ??= await terraform.version(invocation)
    if (this.root.flavour === this.version.flavour) return
    this.root.flavour = this.version.flavour
    await this.root.diskChanged()
  }

  async listWorkspaces(invocation: terraform.Invocation): Promise<string[]> {
    // Its errors are no part of a run's output.
    this.workspaces = await terraform.workspaces({ ...invocation, onProgress: undefined })
    this.context.changed()
    return this.workspaces
  }

  /** Given a workspace that does not exist, the local backend creates it and plans from empty state. */
  async requireWorkspace(invocation: terraform.Invocation): Promise<void> {
    const { workspace } = invocation
    if (workspace === undefined || this.workspaces.includes(workspace)) return
    this.workspaces = await terraform.workspaces(invocation)
    if (this.workspaces.includes(workspace)) return
    throw new ProblemError({
      code: 'unknown-workspace',
      title: `There is no workspace named ${workspace}`,
      advice: `Choose one of: ${this.workspaces.join(', ')}.`,
      remedy: 'settings',
    })
  }
}

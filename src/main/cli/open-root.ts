import { RootModel } from '../../core/model/root-model'
import { findRoot } from './workspace'

export const openRoot = (...given: Parameters<typeof findRoot>): RootModel => new RootModel(...findRoot(...given))

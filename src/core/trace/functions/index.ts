import type { PlainFunction, StructuralFunction } from './types'

export const PLAIN_FUNCTIONS = new Map<string, PlainFunction>()
export const STRUCTURAL_FUNCTIONS = new Map<string, StructuralFunction>()

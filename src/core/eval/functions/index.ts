import { BYTE_FUNCTIONS } from './bytes'
import { CHOICE_FUNCTIONS } from './choices'
import { CONVERSION_FUNCTIONS } from './conversions'
import { ENCODING_FUNCTIONS } from './encoding'
import { format, formatlist } from './format'
import { LIST_FUNCTIONS } from './lists'
import { MAP_FUNCTIONS } from './maps'
import { cidrsubnets, NETWORK_FUNCTIONS } from './network'
import { NUMBER_FUNCTIONS } from './numbers'
import { PATH_PART_FUNCTIONS } from './paths'
import { PATTERN_FUNCTIONS } from './patterns'
import { SET_FUNCTIONS } from './sets'
import { STRING_FUNCTIONS } from './strings'
import type { PlainFunction, StructuralFunction } from './types'

export const PLAIN_FUNCTIONS = new Map<string, PlainFunction>(
  Object.entries({
    ...STRING_FUNCTIONS,
    ...PATTERN_FUNCTIONS,
    ...NETWORK_FUNCTIONS,
    ...ENCODING_FUNCTIONS,
    ...BYTE_FUNCTIONS,
    ...PATH_PART_FUNCTIONS,
  }),
)

export const STRUCTURAL_FUNCTIONS = new Map<string, StructuralFunction>(
  Object.entries({
    ...MAP_FUNCTIONS,
    ...LIST_FUNCTIONS,
    ...CHOICE_FUNCTIONS,
    ...SET_FUNCTIONS,
    ...CONVERSION_FUNCTIONS,
    ...NUMBER_FUNCTIONS,
    format,
    formatlist,
    cidrsubnets,
  }),
)

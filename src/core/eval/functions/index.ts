import { BYTE_FUNCTIONS } from './bytes'
import { CHARACTER_SET_FUNCTIONS } from './character-sets'
import { CHOICE_FUNCTIONS } from './choices'
import { CONVERSION_FUNCTIONS } from './conversions'
import { DATE_FUNCTIONS } from './dates'
import { ENCODING_FUNCTIONS } from './encoding'
import { format, formatlist } from './format'
import { GZIP_FUNCTIONS } from './gzip'
import { HCL_ENCODING_FUNCTIONS } from './hcl-encoding'
import { LIST_FUNCTIONS } from './lists'
import { MAP_FUNCTIONS } from './maps'
import { cidrsubnets, NETWORK_FUNCTIONS } from './network'
import { NUMBER_FUNCTIONS } from './numbers'
import { PATH_PART_FUNCTIONS } from './paths'
import { PATTERN_FUNCTIONS } from './patterns'
import { rsadecrypt } from './rsa'
import { SET_FUNCTIONS } from './sets'
import { onText, STRING_FUNCTIONS } from './strings'
import type { PlainFunction, StructuralFunction } from './types'
import { yamlencode } from './yamlencode'

export const PLAIN_FUNCTIONS = new Map<string, PlainFunction>(
  Object.entries({
    ...STRING_FUNCTIONS,
    ...PATTERN_FUNCTIONS,
    ...NETWORK_FUNCTIONS,
    ...ENCODING_FUNCTIONS,
    ...BYTE_FUNCTIONS,
    ...CHARACTER_SET_FUNCTIONS,
    ...GZIP_FUNCTIONS,
    ...HCL_ENCODING_FUNCTIONS,
    ...DATE_FUNCTIONS,
    rsadecrypt: onText(rsadecrypt),
    yamlencode,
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

import * as fc from 'fast-check'
import { grammar } from './grammar'

/** Forms are separated by ` ; ` or a line break, and `⏎` is a line break within one. */
const forms = (text: string) =>
  text
    .trim()
    .split(/ ; |\n\s*/)
    .map((form) => form.replaceAll('⏎', '\n'))

/** `S`, `N` and `B` are a string, number and bool, and `P` any of them. `L`, `T` and `M` are a list, set and map of `P`. `A` is anything. */
const typed = grammar(
  {
    S: forms(String.raw`"" ; "a" ; "b" ; "a,b" ; " Ab c\n" ; "1" ; "01" ; "1.50" ; "true" ; "é😀" ; "e\u0301ß" ; "a/b.c/" ; "<10>"`),
    N: forms('‹I› ; ‹I› ; ‹I› ; ‹I› ; 10 ; 255 ; 0.5 ; 0.1 ; (-2.5) ; 1e21 ; 1e-7 ; 9007199254740993 ; 4503599627370497'),
    I: forms('0 ; 1 ; 2 ; 3 ; (-1)'),
    B: forms('true ; false'),
    P: forms('‹S› ; ‹N› ; ‹B›'),
    L: forms('[] ; [‹S›] ; [‹S›, ‹S›, ‹S›] ; [‹N›, ‹N›] ; [‹S›, ‹P›] ; tolist([‹S›, ‹S›]) ; tolist([‹I›, ‹I›])'),
    T: forms('toset([]) ; toset([‹S›, ‹S›]) ; toset([‹N›, ‹N›])'),
    M: forms('{} ; { a = ‹S› } ; { b = ‹N›, a = ‹N› } ; { a = ‹P›, 1 = ‹S› } ; tomap({ a = ‹S› }) ; tomap({ b = ‹I› })'),
    A: forms('‹P› ; ‹L› ; ‹T› ; ‹M› ; null'),
    verb: forms('%v ; %s ; %q ; %d ; %5s ; %-4v ; %03d ; %.1f ; %f ; %x ; %t ; %.1s ; %#v ; %[1]v%%'),
    pattern: forms(String.raw`a ; . ; [a-z]+ ; \\d* ; (a)|(b) ; (?P<x>\\w) ; ^ ; \\s*$ ; (?i)A ; \\b ; [^,]*`),
    prefix: forms('"10.0.0.0/8" ; "192.168.1.77/30" ; "0.0.0.0/0"'),
  },
  {
    S: forms(`
      "\${‹P›}-\${‹P›}" ; "%{ if ‹B› }\${‹P›}%{ else } b %{ endif }" ; "%{ for k, v in ‹M› ~} \${k} \${~ v}%{ endfor }"
      (<<-EOT⏎    a \${‹P›}⏎⏎  %{ for v in ‹L› ~}⏎   \${v}⏎  %{~ endfor }⏎  EOT⏎) ; (‹B› ? ‹S› : ‹P›) ; (‹B› ? ‹P› : ‹S›)
      upper(‹P›) ; lower(‹S›) ; title(‹S›) ; trimspace(‹S›) ; chomp(‹S›) ; strrev(‹S›) ; basename(‹S›) ; dirname(‹S›) ; tostring(‹P›)
      trim(‹S›, ‹S›) ; trimprefix(‹S›, ‹S›) ; trimsuffix(‹S›, ‹S›) ; substr(‹S›, ‹I›, ‹I›) ; indent(‹I›, ‹S›) ; join(‹S›, ‹L›) ; join("", ‹T›)
      replace(‹S›, ‹S›, ‹S›) ; replace(‹S›, "/‹pattern›/", "[$1]") ; format("‹verb›", ‹P›) ; format("%v", ‹A›) ; jsonencode(‹A›)
      coalesce(‹P›, ‹S›) ; cidrhost(‹prefix›, ‹N›) ; cidrsubnet(‹prefix›, ‹I›, ‹I›) ; cidrnetmask(‹prefix›)`),
    N: forms(`
      (‹N› + ‹N›) ; (‹N› - ‹N› * ‹N›) ; (‹N› / ‹N›) ; (‹N› % ‹N›) ; (-‹N›) ; (‹B› ? ‹N› : ‹N›) ; length(‹A›) ; tonumber(‹P›) ; index(‹L›, ‹P›)
      min(‹N›, ‹N›) ; max(‹L›...) ; abs(‹N›) ; ceil(‹N›) ; floor(‹N›) ; signum(‹N›) ; pow(‹N›, ‹I›) ; sum([‹N›, ‹N›, ‹N›]) ; parseint(‹S›, 16)`),
    B: forms(`
      (‹N› < ‹N›) ; (‹N› >= ‹N›) ; (‹P› == ‹P›) ; (‹A› != ‹A›) ; (‹L› == ‹L›) ; (‹M› == ‹M›) ; (!‹B›) ; (‹B› && ‹B›) ; (‹B› || ‹B›) ; tobool(‹P›)
      can(‹A›) ; contains(‹L›, ‹P›) ; contains(‹T›, ‹P›) ; alltrue([‹B›, ‹B›]) ; anytrue(‹L›)
      startswith(‹S›, ‹S›) ; endswith(‹S›, ‹S›) ; strcontains(‹S›, ‹S›)`),
    P: forms(`
      ‹S› ; ‹N› ; ‹B› ; ‹L›[‹N›] ; ‹M›[‹S›] ; ‹M›.a ; element(‹L›, ‹I›) ; lookup(‹M›, ‹S›, ‹P›) ; one(‹T›) ; try(‹P›, ‹P›)`),
    L: forms(`
      [‹P›, ‹S›] ; (‹B› ? ‹L› : ‹L›) ; [for v in ‹L› : v if ‹B›] ; [for k, v in ‹T› : "\${k}\${v}"] ; ‹P›[*] ; [‹M›, ‹M›][*].a ; ‹M›.*.a
      tolist(‹L›) ; tolist(‹T›) ; concat(‹L›, ‹L›) ; flatten([‹L›, ‹T›]) ; slice(‹L›, ‹I›, ‹I›) ; reverse(‹L›) ; distinct(‹L›) ; compact(‹L›)
      sort(‹L›) ; coalescelist(‹L›, ‹L›) ; matchkeys(‹L›, ‹L›, ‹L›) ; keys(‹M›) ; values(‹M›) ; split(‹S›, ‹S›) ; range(‹N›) ; range(‹I›, ‹N›, ‹N›)
      formatlist("‹verb›", ‹L›) ; cidrsubnets(‹prefix›, ‹I›, ‹I›)`),
    T: forms('toset(‹L›) ; setunion(‹T›, ‹L›) ; setintersection(‹T›, ‹T›) ; setsubtract(‹L›, ‹T›) ; (‹B› ? ‹T› : ‹T›)'),
    M: forms(`
      { (‹P›) = ‹P›, a = ‹S› } ; (‹B› ? ‹M› : ‹M›) ; { for k, v in ‹L› : v => k } ; merge(‹M›, ‹M›) ; tomap(‹M›) ; zipmap(‹L›, ‹L›)`),
    A: forms(`
      ‹P› ; ‹L› ; ‹T› ; ‹M› ; [‹A›, ‹A›] ; { a = ‹A› } ; (‹B› ? ‹A› : null) ; (‹B› ? ‹L› : ‹T›) ; (‹B› ? [‹M›] : [‹M›, ‹M›]) ; sensitive(‹A›)
      { for k, v in ‹M› : v => k... } ; jsondecode(jsonencode(‹A›)) ; csvdecode("a,b\\n\${‹S›},c") ; chunklist(‹L›, ‹I›) ; setproduct(‹L›, ‹T›)
      transpose({ a = ‹L›, b = ‹L› }) ; regex("‹pattern›", ‹S›) ; regexall("‹pattern›", ‹S›) ; toset([‹L›, ‹L›]) ; tolist([‹M›, ‹M›])`),
  },
)

/** Kept out of larger expressions, because a splat does not pass on its source's element type. */
const splatOfSet = typed('T', 2).map((set) => `${set}[*]`)

export const typedExpression = fc.noBias(
  fc.oneof(splatOfSet, ...Array.from('SSNBPLLTMA').flatMap((type) => [1, 2, 3].map((depth) => typed(type, depth)))),
)
